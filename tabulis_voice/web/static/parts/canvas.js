// The drawing. Points run from 0 to 1000 both ways, so it looks the same on every screen.

import { listen, send, useChannel } from "../lib/connection.js";
import { Button, html, t, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";

const SIZE = 1000;
const WIDTH = 1200;
const HEIGHT = 900;
const MAX_POINTS = 600;
const SHARE_EVERY_MS = 70;
const INKS = { black: "#22134a", red: "#e0213f", blue: "#1668e3", green: "#0f9950", orange: "#ff9500", brown: "#8a5226" };

function paint(canvas, strokes) {
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  pen.lineCap = pen.lineJoin = "round";
  for (const { tool, points } of strokes.slice(strokes.findLastIndex((stroke) => stroke.tool === "clear") + 1)) {
    pen.strokeStyle = INKS[tool] ?? "#ffffff";
    pen.lineWidth = tool === "eraser" ? 70 : 11;
    pen.beginPath();
    // The first point twice, a hair apart, so that a tap leaves a dot.
    [...points.slice(0, 1), ...points].forEach(([x, y], index) => {
      pen.lineTo((x * WIDTH) / SIZE + (index ? 0 : 0.1), (y * HEIGHT) / SIZE);
    });
    pen.stroke();
  }
}

function pointOf(event, canvas) {
  const box = canvas.getBoundingClientRect();
  const scale = (share) => Math.round(Math.max(0, Math.min(1, share)) * SIZE);
  return [scale((event.clientX - box.left) / box.width), scale((event.clientY - box.top) / box.height)];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 25;

/** Mouse, pen and touch draw through pointer events; arrow keys move a dot, and draw with Shift held. */
function useDrawing(deal, tool, canvas, unsaved, repaint) {
  const hand = useRef({ stroke: null, pointer: null, sharedAt: 0 }).current;
  const [dot, setDot] = useState([SIZE / 2, SIZE / 2]);
  const begin = (point, pointer) => {
    Object.assign(hand, { stroke: { tool, points: [point] }, pointer });
    unsaved.current = hand.stroke;
    repaint();
  };
  const finish = () => {
    if (hand.stroke) send("draw", { deal, stroke: hand.stroke });
    hand.stroke = hand.pointer = null;
  };
  const extend = (point) => {
    if (hand.stroke.points.length === MAX_POINTS) {
      const { pointer, stroke } = hand;
      finish();
      begin(stroke.points.at(-1), pointer);
    }
    hand.stroke.points.push(point);
    unsaved.current = hand.stroke;
    repaint();
    if (performance.now() - hand.sharedAt < SHARE_EVERY_MS) return;
    hand.sharedAt = performance.now();
    send("pen", { deal, stroke: hand.stroke });
  };
  const lift = (event) => event.pointerId === hand.pointer && finish();
  const handlers = {
    onPointerDown(event) {
      if (hand.stroke || event.button !== 0) return;
      canvas.current.setPointerCapture(event.pointerId);
      begin(pointOf(event, canvas.current), event.pointerId);
    },
    onPointerMove: (event) => event.pointerId === hand.pointer && extend(pointOf(event, canvas.current)),
    onPointerUp: lift,
    onPointerCancel: lift,
    onKeyDown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const next = dot.map((value, axis) => Math.max(0, Math.min(SIZE, value + ARROWS[event.key][axis] * KEY_STEP)));
      if (event.shiftKey && !hand.stroke) begin(dot, null);
      if (event.shiftKey) extend(next);
      setDot(next);
    },
    onKeyUp: (event) => event.key === "Shift" && finish(),
    onBlur: finish,
  };
  return { handlers, dot };
}

export function Canvas({ deal, canDraw }) {
  const strokes = useChannel("drawing") ?? [];
  const [tool, setTool] = useState("black");
  const canvas = useRef();
  const saved = useRef();
  const unsaved = useRef(null);
  const repaint = () => paint(canvas.current, unsaved.current ? [...saved.current, unsaved.current] : saved.current);
  const { handlers, dot } = useDrawing(deal, tool, canvas, unsaved, repaint);
  useLayoutEffect(() => {
    saved.current = strokes;
    unsaved.current = null;
    repaint();
  }, [strokes]);
  useEffect(() => listen("pen", (pen) => {
    unsaved.current = pen.deal === deal ? pen.stroke : null;
    repaint();
  }), [deal]);
  const choose = (name) => ({ "aria-pressed": String(tool === name), onClick: () => setTool(name) });
  const named = (name) => ({ "aria-label": name, title: name });
  return html`
    <div class="easel">
      <div class="paper">
        <canvas ref=${canvas} width=${WIDTH} height=${HEIGHT} data-testid="canvas" data-strokes=${strokes.length}
          ...${canDraw
            ? { ...handlers, tabindex: 0, role: "application", "aria-label": t("pages.canvas.to_draw_on") }
            : { role: "img", "aria-label": t("pages.canvas.to_watch") }} />
        <span class="dot" style=${{ left: `${(dot[0] / SIZE) * 100}%`, top: `${(dot[1] / SIZE) * 100}%` }} />
      </div>
      ${canDraw && html`
        <div class="inks" data-repeats role="group" aria-label=${t("pages.canvas.tools")}>
          ${Object.entries(INKS).map(([name, ink]) => html`
            <${Button} look="ink" style=${{ background: ink }} ...${named(t(`pages.canvas.inks.${name}`))} ...${choose(name)} />`)}
          <${Button} icon="eraser" ...${named(t("pages.canvas.eraser"))} ...${choose("eraser")} />
          <${Button} icon="undo" shortcut="Z" aria-label=${t("pages.canvas.undo")} title=${t("pages.canvas.undo_hint")}
            disabled=${!strokes.length} onClick=${() => send("undo_stroke", { deal })} />
          <${Button} icon="bin" ...${named(t("pages.canvas.clear"))} disabled=${!strokes.length}
            onClick=${() => send("draw", { deal, stroke: { tool: "clear", points: [] } })} />
        </div>`}
    </div>
  `;
}
