// A key presses the first enabled button that names it, so a key works exactly when its button does.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";
const DOUBLE_CLICK_MS = 300;
const NATIVE_KEYS = ["Space", "Enter"];

function pressButton(event) {
  const key = event.key === " " ? "Space" : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(TYPING)) return;
  if (document.querySelector("dialog[open]")) return;
  if (NATIVE_KEYS.includes(key) && event.target.matches("button, a, input, summary")) return;
  const button = [...document.querySelectorAll("button[aria-keyshortcuts]:enabled")].find(
    (candidate) => candidate.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase(),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
}

// Otherwise Space would press the button last clicked, where the referee means Pause.
function dropMouseFocus(event) {
  if (event.detail > 0) event.target.closest("button")?.blur();
}

let clickedAt = 0;

// The screen answers so quickly that the second half of a double click would land on the next card or flag.
function ignoreDoubleClick(event) {
  const doubled = event.detail === 2 && event.timeStamp - clickedAt < DOUBLE_CLICK_MS;
  clickedAt = event.timeStamp;
  if (doubled && event.target.closest(".big, .answers")) event.stopPropagation();
}

export function listenForKeys() {
  document.addEventListener("click", ignoreDoubleClick, true);
  document.addEventListener("keydown", pressButton);
  document.addEventListener("click", dropMouseFocus, true);
}
