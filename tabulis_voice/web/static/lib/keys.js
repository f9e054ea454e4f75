// A key presses the first enabled button that names it, so a key works exactly when its button does.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";
/** What answers to these keys by itself while it has the focus. */
const NATIVE = { Space: "button, input, summary", Enter: "button, a, summary, form *" };

let byPointer = false;

function pressButton(event) {
  byPointer = false;
  const key = event.key === " " ? "Space" : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(TYPING)) return;
  if (document.querySelector("dialog[open]")) return;
  if (NATIVE[key] && event.target.matches(NATIVE[key])) return;
  const button = [...document.querySelectorAll("button[aria-keyshortcuts]:enabled")].find(
    (candidate) => candidate.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase(),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
}

// Otherwise Space and Enter would go to what was last clicked, where the referee means Pause or the main button.
const dropFocusFrom = (controls) => (event) => byPointer && event.target.closest(controls)?.blur();

export function listenForKeys() {
  document.addEventListener("keydown", pressButton);
  document.addEventListener("pointerdown", () => (byPointer = true), true);
  document.addEventListener("click", dropFocusFrom("button, summary"), true);
  document.addEventListener("change", dropFocusFrom("select"));
}
