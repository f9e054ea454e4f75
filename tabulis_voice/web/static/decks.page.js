// The deck page: the shelf of decks, or the one deck that the address names after its #.

import { ask } from "./decks.api.js";
import { Editor } from "./decks.editor.js";
import { importDeckFile } from "./decks.import.js";
import { button, countCards, element, field, openForm } from "./decks.parts.js";

const byId = (id) => document.getElementById(id);
const editor = new Editor(tell);

function tell(text, ...actions) {
  const dismiss = button("Close", "small quiet", () => tell(""));
  byId("status").replaceChildren(...(text ? [element("span", {}, text), ...actions, dismiss] : []));
}

function addressOf(name) {
  return `#${new URLSearchParams({ deck: name })}`;
}

async function show() {
  const { decks, damaged } = await ask("GET", "");
  const wanted = new URLSearchParams(location.hash.slice(1)).get("deck");
  const deck = decks.find(({ name }) => name === wanted);
  byId("shelf").hidden = Boolean(deck);
  byId("editor").hidden = !deck;
  byId("decks").replaceChildren(...decks.map(deckTile), ...damaged.map((text) => element("li", { className: "panel error" }, text)));
  if (deck) await editor.open(deck);
}

function deckTile(deck) {
  const owner = deck.built_in ? "built in" : "your own";
  const about = deck.problem ? element("p", { className: "error" }, deck.problem) : element("p", {}, `${countCards(deck.cards)} · ${owner}`);
  const link = element("a", { className: "decks-box", href: addressOf(deck.name) }, element("h2", { dir: "auto" }, deck.name), about);
  return element("li", {}, link);
}

async function importFiles(files) {
  for (const file of files) {
    const name = await importDeckFile(file);
    if (name === null) continue;
    tell(`Saved “${name}”.`);
    await show();
  }
}

async function createDeck(title, suggestion, query) {
  const input = element("input", { value: suggestion.slice(0, 80), required: true, maxLength: 80 });
  const submit = () => ask("POST", "", { ...query, name: input.value });
  const saved = await openForm({ title, content: [field("Deck name", input)], action: "Create deck", submit }).closed;
  if (saved) location.hash = addressOf(saved.name);
}

async function deleteDeck({ name }) {
  const form = openForm({
    title: `Delete “${name}”?`,
    content: [element("p", {}, "Its cards will be gone for good. Export it first to keep a copy.")],
    action: "Delete",
    actionClass: "danger",
    submit: () => ask("DELETE", "", { name }),
  });
  form.cancel.focus();
  if (!(await form.closed)) return;
  location.hash = "";
  tell(`Deleted “${name}”.`);
}

byId("new-deck").addEventListener("click", () => createDeck("New deck", "", {}));
byId("copy-deck").addEventListener("click", () => createDeck("Make a copy", `My ${editor.deck.name}`, { copy_of: editor.deck.name }));
byId("delete-deck").addEventListener("click", () => deleteDeck(editor.deck));
byId("choose-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  importFiles([...target.files]);
  target.value = ""; // So that the same file can be chosen again.
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("decks-dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("decks-dragging"));
document.addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  document.body.classList.remove("decks-dragging");
  importFiles([...event.dataTransfer.files]);
});

// A request that fails outside a form ends here.
window.addEventListener("unhandledrejection", (event) => tell(event.reason.message));
window.addEventListener("hashchange", show);
show();
