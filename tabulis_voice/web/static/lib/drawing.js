// The drawing's strokes, and how they are painted. Points run from 0 to 1000 both ways, so it looks the same on every screen.

import { announce, listen } from "./connection.js";

export const SIZE = 1000;
export const WIDTH = 1200;
export const HEIGHT = 900;
export const INKS = { black: "#22134a", red: "#e0213f", blue: "#1668e3", green: "#0f9950", orange: "#ff9500", brown: "#8a5226" };

let strokes = [];

// The server sends only what has changed.
listen("strokes", ({ keep, add }) => announce("picture", (strokes = [...strokes.slice(0, keep), ...add])));

export const wipe = (canvas) => canvas.getContext("2d").clearRect(0, 0, WIDTH, HEIGHT);

export function paintStroke(canvas, { tool, points }) {
  if (tool === "clear") return wipe(canvas);
  const pen = canvas.getContext("2d");
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = INKS[tool] ?? "#ffffff";
  pen.lineWidth = tool === "eraser" ? 70 : 11;
  pen.beginPath();
  // The first point twice, a hair apart, so that a tap leaves a dot.
  [...points.slice(0, 1), ...points].forEach(([x, y], index) => {
    pen.lineTo((x * WIDTH) / SIZE + (index ? 0 : 0.1), (y * HEIGHT) / SIZE);
  });
  pen.stroke();
}

/** Brings a canvas that shows `painted` up to `wanted`. */
export function paintChange(canvas, painted, wanted) {
  const onlyAdds = painted.at(-1) === wanted[painted.length - 1];
  if (!onlyAdds) wipe(canvas);
  for (const stroke of wanted.slice(onlyAdds ? painted.length : 0)) paintStroke(canvas, stroke);
}
