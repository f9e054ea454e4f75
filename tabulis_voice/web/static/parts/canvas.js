// The canvas and its tools. The stroke under the pen has a layer of its own, so a move costs the same in a full drawing.

import { listen, send, useChannel } from "../lib/connection.js";
import { HEIGHT, INKS, paintChange, paintStroke, SIZE, WIDTH, wipe } from "../lib/drawing.js";
import { isSettled } from "../lib/presses.js";
import { Button, html, t, useLayoutEffect, useRef, useState } from "./ui.js";

const MAX_POINTS = 600;
const SHARE_EVERY_MS = 70;
const TAP_POINTS = 3;
const NO_STROKES = [];

/** Outside the canvas, which a pause takes off the screen. */
let chosen = { deal: null, tool: "black" };

function pointOf(event, canvas) {
  const box = canvas.getBoundingClientRect();
  const scale = (share) => Math.round(Math.max(0, Math.min(1, share)) * SIZE);
  return [scale((event.clientX - box.left) / box.width), scale((event.clientY - box.top) / box.height)];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 25;

/** Mouse, pen and touch draw through pointer events; arrow keys move a dot, and draw with Shift held. */
function useDrawing(deal, tool, canvas, showWet) {
  const hand = useRef({ stroke: null, pointer: null, sharedAt: 0 }).current;
  const [dot, setDot] = useState([SIZE / 2, SIZE / 2]);
  const begin = (point, pointer) => {
    Object.assign(hand, { stroke: { tool, points: [point] }, pointer });
    showWet(hand.stroke);
  };
  const finish = () => {
    if (!canvas.current) return; // It has left the screen, and the server has kept the stroke.
    // A tap on a canvas that has only just appeared was meant for what was there before.
    if (hand.tooSoon && hand.stroke?.points.length <= TAP_POINTS) showWet(null);
    else if (hand.stroke) send("draw", { deal, stroke: hand.stroke });
    hand.stroke = hand.pointer = hand.tooSoon = null;
  };
  const extend = (point) => {
    if (hand.stroke.points.length === MAX_POINTS) {
      const { pointer, stroke } = hand;
      finish();
      begin(stroke.points.at(-1), pointer);
    }
    hand.stroke.points.push(point);
    showWet(hand.stroke);
    if (performance.now() - hand.sharedAt < SHARE_EVERY_MS || (hand.tooSoon && hand.stroke.points.length <= TAP_POINTS)) return;
    hand.sharedAt = performance.now();
    send("pen", { deal, stroke: hand.stroke });
  };
  const lift = (event) => event.pointerId === hand.pointer && finish();
  const handlers = {
    onPointerDown(event) {
      if (hand.stroke || event.button !== 0) return;
      hand.tooSoon = !isSettled(canvas.current, event);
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

export function Canvas({ game: { deal, phase }, canDraw }) {
  const strokes = useChannel("picture") ?? NO_STROKES;
  const [tool, setTool] = useState(chosen.deal === deal ? chosen.tool : "black");
  const canvas = useRef();
  const wet = useRef();
  const painted = useRef(NO_STROKES);
  const showWet = (stroke) => {
    wipe(wet.current);
    if (stroke) paintStroke(wet.current, stroke);
  };
  const { handlers, dot } = useDrawing(deal, tool, canvas, showWet);
  useLayoutEffect(() => {
    paintChange(canvas.current, painted.current, strokes);
    painted.current = strokes;
    showWet(null);
  }, [strokes, phase]);
  useLayoutEffect(() => listen("pen", (pen) => showWet(pen.deal === deal && pen.stroke)), [deal]);
  useLayoutEffect(() => listen("link", (link) => link === "lost" && showWet(null)), []);
  const choose = (name) => ({ "aria-pressed": String(tool === name), onClick: () => setTool((chosen = { deal, tool: name }).tool) });
  const named = (name) => ({ "aria-label": name, title: name });
  return html`
    <div class="easel">
      <div class="paper">
        <canvas ref=${canvas} width=${WIDTH} height=${HEIGHT} data-testid="canvas" data-strokes=${strokes.length}
          ...${canDraw
            ? { ...handlers, tabindex: 0, role: "application", "aria-label": t("pages.canvas.to_draw_on") }
            : { role: "img", "aria-label": t("pages.canvas.to_watch") }} />
        <canvas ref=${wet} class="wet" width=${WIDTH} height=${HEIGHT} aria-hidden="true" />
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
