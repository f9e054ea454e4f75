// Elements and dialogs that the deck page and the import preview share. Text is only ever set as text.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(text, className, onclick, ariaLabel = null) {
  return element("button", { type: "button", className, onclick, ariaLabel }, text);
}

export function field(label, control) {
  return element("label", { className: "decks-field" }, element("span", {}, label), control);
}

/** `options` maps each value to its text. */
export function select(options, value, properties = {}) {
  const choices = Object.entries(options).map(([key, text]) => new Option(text, key, false, key === value));
  return element("select", properties, ...choices);
}

export function countCards(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "card" : "cards"}`;
}

export function cardTile(card, ...actions) {
  const details = [card.category, card.difficulty].filter(Boolean).join(" · ");
  return element(
    "li",
    { className: "decks-card" },
    element("h3", { dir: "auto" }, card.target),
    element("ul", {}, ...card.taboo.map((word) => element("li", { dir: "auto" }, word))),
    details && element("p", { className: "muted" }, details),
    actions.length > 0 && element("div", { className: "row" }, ...actions),
  );
}

/**
 * Opens a modal form. `closed` resolves to what `submit` returned, or to null if it was cancelled.
 * If `submit` throws, the form stays open with the reason, so nothing typed is lost.
 */
export function openForm({ title, content, action, actionClass = "good", submit }) {
  const error = element("p", { className: "error", role: "alert" });
  const confirm = element("button", { className: actionClass }, action);
  const dialog = element("dialog", { className: "decks-dialog", ariaLabel: title });
  const cancel = button("Cancel", "", () => dialog.close());
  const footer = element("footer", { className: "stack" }, error, element("div", { className: "row" }, confirm, cancel));
  const form = element("form", { className: "stack" }, element("h2", {}, title), ...content, footer);
  let result = null;
  let saving = null;

  async function save() {
    try {
      result = await submit();
      dialog.close();
    } catch (problem) {
      error.textContent = problem.message;
    }
    saving = null;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saving ??= save();
  });
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", async () => {
      dialog.remove();
      await saving; // Escape does not stop a save that is under way.
      resolve(result);
    });
  });
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return { closed, error, confirm, cancel };
}
