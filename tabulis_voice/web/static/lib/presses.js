// A press counts only for what was there when the hand moved. Clicks, taps and keys all end as a click, and pass here.
//
// A control ignores a press for a moment after it appears or takes on another meaning, and the second half of a double
// press. Markup can add to that:
//   data-about="…"   the controls inside mean something new whenever this changes, as with the next card
//   data-settle-ms   a longer moment, for what may arrive under a hurrying hand
//   data-repeats     the controls inside are meant to be pressed in quick runs

const SETTLE_MS = 500;
const SAME_SPOT_PX = 40;
const CONTROLS = "button, a[href], summary, input[type=checkbox], input[type=radio]";
const MEANING = ["data-about", "data-testid", "aria-keyshortcuts"];

const changedAt = new WeakMap();
/** The same object for as long as one key is struck, or one spot is hit. */
let hand = {};
let last = { at: -Infinity };

/** Whether `element` has been there, meaning what it does now, for long enough to be aimed at by `event`. */
export function isSettled(element, event) {
  for (let node = element; node; node = node.parentElement) {
    if (event.timeStamp - changedAt.get(node) < Number(node.dataset.settleMs ?? SETTLE_MS)) return false;
  }
  return true;
}

function noteChanges(records) {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === "attributes" ? [target] : addedNodes) changedAt.set(node, performance.now());
  }
}

function noteKey({ key }) {
  // Each arrow moves on to another radio button.
  if (key !== hand.key || key?.startsWith("Arrow")) hand = { key };
}

function notePointer({ clientX: x, clientY: y }) {
  if (!(Math.hypot(x - hand.x, y - hand.y) < SAME_SPOT_PX)) hand = { x, y };
}

function judge(event) {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  const inRun = last.repeats && control.closest("[data-repeats]");
  const doubled = !inRun && event.timeStamp - last.at < SETTLE_MS && (control === last.control || hand === last.hand);
  last = { control, hand, at: event.timeStamp, repeats: Boolean(control.closest("[data-repeats]")) };
  if (!doubled && isSettled(control, event)) return;
  event.preventDefault();
  event.stopPropagation();
}

new MutationObserver(noteChanges).observe(document.body, { subtree: true, childList: true, attributeFilter: MEANING });
document.addEventListener("keydown", noteKey, true);
document.addEventListener("pointerdown", notePointer, true);
document.addEventListener("click", judge, true);
