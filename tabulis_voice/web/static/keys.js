// A key presses the first enabled button that names it, so a key works exactly when its button does.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";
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

export function listenForKeys() {
  document.addEventListener("keydown", pressButton);
  document.addEventListener("click", dropMouseFocus, true);
}
