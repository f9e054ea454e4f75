// One deck's cards, a page at a time, with the forms that add, change and remove them.

import { askDecks, deckUrl } from "../lib/requests.js";
import { CardTile } from "../parts/card.js";
import { Field, FormDialog, openForm, Select } from "../parts/form.js";
import { LanguageSelect } from "../parts/language-select.js";
import { Button, html, t, textsIn, useLayoutEffect, useRef, useState } from "../parts/ui.js";
import { createDeck } from "./deck-list.js";
import { PasteForm } from "./deck-paste.js";

const DIFFICULTIES = { "": t("deck_page.card.no_difficulty"), ...textsIn("deck_page.difficulties") };
const BLANK = { target: "", taboo: [], category: "", difficulty: "" };
const FORMATS = { csv: "CSV", xlsx: "XLSX", json: "JSON" };
const MAX_TEXT = 200;
const SEARCH_DELAY_MS = 200;

const editDeck = ({ name }, edit) => askDecks("POST", "/cards", { name }, JSON.stringify(edit));

function CardForm({ title, deck, index, was, onClose }) {
  const { target, taboo, category, difficulty } = was ?? BLANK;
  const submit = (fields) => editDeck(deck, { index, was, card: { ...fields, taboo: fields.taboo.split("\n") } });
  return html`
    <${FormDialog} title=${title} action=${t("deck_page.card.save")} submit=${submit} onClose=${onClose}>
      <${Field} label=${t("deck_page.card.target")} name="target" defaultValue=${target} required maxlength=${MAX_TEXT} dir="auto" />
      <${Field} label=${t("deck_page.card.taboo")} tag="textarea" name="taboo" defaultValue=${taboo.join("\n")} rows="6" dir="auto" />
      <div class="decks-columns">
        <${Field} label=${t("deck_page.card.category")} name="category" defaultValue=${category} maxlength=${MAX_TEXT} />
        <${Select} label=${t("deck_page.card.difficulty")} name="difficulty" options=${DIFFICULTIES} value=${difficulty} />
      </div>
    <//>
  `;
}

function printDeck({ name }) {
  const tab = window.open(deckUrl("/export", { name, format: "html" }));
  tab?.addEventListener("load", () => tab.print());
}

function DeckPanel({ deck, languages, tell, onAdd, onPaste, onChanged }) {
  const { name, built_in: builtIn } = deck;
  const heading = useRef();
  useLayoutEffect(() => heading.current.focus(), [name]);
  const copy = () => createDeck(t("deck_page.editor.copy"), t("deck_page.editor.copy_name", { name }), { copy_of: name });
  const setLanguage = (event) => askDecks("POST", "/language", { name, language: event.target.value }).finally(onChanged);
  const deleteDeck = async () => {
    const deleted = await openForm(FormDialog, {
      title: t("deck_page.delete.title", { name }),
      action: t("deck_page.delete.confirm"),
      dangerous: true,
      submit: () => askDecks("DELETE", "", { name }),
      children: html`<p>${t("deck_page.delete.warning")}</p>`,
    });
    if (!deleted) return;
    location.hash = "";
    tell(t("deck_page.delete.done", { name }));
  };
  return html`
    <div class="panel stack">
      <div class="row spread">
        <h2 ref=${heading} tabindex="-1">${name}</h2>
        <a class="button small" href="#">${t("deck_page.list.title")}</a>
      </div>
      ${builtIn && html`<p class="muted">${t("deck_page.editor.built_in")}</p>`}
      <div class="row">
        ${!builtIn && html`<${Button} look="good" onClick=${onAdd}>${t("deck_page.editor.add")}<//>`}
        ${!builtIn && html`<${Button} look="good" onClick=${onPaste}>${t("deck_page.paste.title")}<//>`}
        <${Button} onClick=${copy}>${t("deck_page.editor.copy")}<//>
        <${Button} onClick=${() => printDeck(deck)}>${t("deck_page.editor.print")}<//>
      </div>
      <div class="row decks-tools">
        ${!builtIn && html`<${LanguageSelect} codes=${languages} value=${deck.language} onChange=${setLanguage} />`}
        ${Object.entries(FORMATS).map(([format, label]) => html`
          <a class="button small" href=${deckUrl("/export", { name, format })}>${t("deck_page.editor.export", { format: label })}</a>`)}
        ${!builtIn && html`<${Button} look="small danger" onClick=${deleteDeck}>${t("deck_page.editor.delete")}<//>`}
      </div>
    </div>
  `;
}

function Pager({ shown: { found, total, page, pages }, show }) {
  const cards = t(found < total ? "deck_page.editor.found" : "deck_page.editor.cards", { found, count: total });
  return html`
    <span id="card-count" aria-live="polite">${pages > 1 ? t("deck_page.editor.on_page", { cards, page: page + 1, pages }) : cards}</span>
    ${pages > 1 && html`
      <${Button} look="small" disabled=${page === 0} onClick=${() => show({ page: page - 1 })}>${t("deck_page.editor.previous")}<//>
      <${Button} look="small" disabled=${page === pages - 1} onClick=${() => show({ page: page + 1 })}>${t("deck_page.editor.next")}<//>`}
  `;
}

/** `show` fetches the cards again: perhaps another `page` or `search`, after `delayMs`, to `focus` on one of them. */
function useCards(deck) {
  const [{ query, delayMs, focus }, setWanted] = useState({ query: {} });
  const [shown, setShown] = useState(null);
  const show = ({ delayMs, focus, ...changes }) => setWanted((before) => ({ query: { ...before.query, ...changes }, delayMs, focus }));
  useLayoutEffect(() => {
    setShown(null);
    show({ name: deck?.name, search: "", page: 0 });
  }, [deck]);
  useLayoutEffect(() => {
    if (!query.name) return undefined;
    let timer = setTimeout(async () => {
      const answer = await askDecks("GET", "/cards", query);
      if (timer) setShown({ ...answer, focus });
    }, delayMs);
    return () => {
      clearTimeout(timer);
      timer = null;
    };
  }, [query]);
  return { search: query.search, shown, show };
}

/** A paste anywhere on the page, outside its fields and forms. */
function usePastedText(onText) {
  useLayoutEffect(() => {
    const paste = (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!onText || !text.trim() || event.target.closest?.("input, textarea") || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      onText(text);
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [onText]);
}

/**
 * Stays mounted while no deck is open, because an Undo on offer outlives the visit.
 * Each change leaves a notice with the edits that take it back, and with the notice before it, which then returns.
 */
export function DeckEditor({ deck, languages, setNotice, onChanged }) {
  const { search, shown, show } = useCards(deck);
  useLayoutEffect(() => {
    if (shown?.focus !== undefined) (document.querySelector(`[data-card="${shown.focus}"]`) ?? document.getElementById("search"))?.focus();
  }, [shown]);
  const undoable = (text, edits, before, removedFrom) => {
    const left = [...edits];
    const undo = async () => {
      setNotice(null);
      try {
        for (; left.length > 0; left.shift()) await editDeck(deck, left[0]);
        setNotice(before?.undo ? before : null);
      } catch (error) {
        setNotice({ text: error.message, undo, before });
      }
      show({ focus: edits.at(-1).index });
    };
    return { text, undo, edits, before, removedFrom };
  };
  const offerUndo = (text, edit) => setNotice((last) => undoable(text, [edit], last?.covered ?? last));
  const showAdded = (text, { index, cards }) => {
    show({ search: "", page: Number.MAX_SAFE_INTEGER });
    offerUndo(text, { index, were: cards });
  };
  const add = async () => {
    const added = await openForm(CardForm, { title: t("deck_page.editor.add"), deck });
    if (added) showAdded(t("deck_page.card.added", { name: added.cards[0].target }), added);
  };
  const paste = async (pasted) => {
    const added = await openForm(PasteForm, { deck, pasted });
    if (!added) return;
    const { cards, repeats } = added;
    showAdded(t(repeats ? "deck_page.paste.added_some" : "deck_page.paste.added", { count: cards.length, repeats }), added);
  };
  const change = async (index, was) => {
    const changed = await openForm(CardForm, { title: t("deck_page.card.title"), deck, index, was });
    show({ page: shown.page, focus: index });
    if (changed) offerUndo(t("deck_page.saved", { name: changed.cards[0].target }), { index, were: changed.cards, card: was });
  };
  // Removals in a run are one change, so that one Undo brings back all of them.
  const remove = async (index, was) => {
    await editDeck(deck, { index, was }).finally(() => show({ page: shown.page }));
    setNotice((notice) => {
      const last = notice?.covered ?? notice;
      const run = last?.removedFrom === deck.name ? last : { edits: [], before: last };
      const edits = [{ index, card: was }, ...run.edits];
      const text = t(edits.length > 1 ? "deck_page.card.removed_many" : "deck_page.card.removed", { name: was.target, count: edits.length });
      return undoable(text, edits, run.before, deck.name);
    });
  };
  usePastedText(deck && !deck.built_in ? paste : null);
  if (!deck) return null;
  return html`
    <section class="stack" aria-label=${deck.name}>
      <${DeckPanel} deck=${deck} languages=${languages} tell=${(text) => setNotice({ text })}
        onAdd=${add} onPaste=${() => paste()} onChanged=${onChanged} />
      <div class="row spread">
        <label class="row">${t("deck_page.editor.search")}
          <input id="search" type="search" autocomplete="off" value=${search}
            onInput=${(event) => show({ search: event.target.value, page: 0, delayMs: SEARCH_DELAY_MS })} />
        </label>
        <nav class="row" aria-label=${t("deck_page.editor.pages")}>${shown && html`<${Pager} shown=${shown} show=${show} />`}</nav>
      </div>
      <ul class="decks-grid decks-cards">
        ${shown?.cards.map(({ index, card }) => html`
          <${CardTile} key=${index} card=${card} language=${deck.language}>
            ${!deck.built_in && html`
              <${Button} look="small" data-card=${index} aria-label=${t("deck_page.card.change_named", { name: card.target })}
                onClick=${() => change(index, card)}>${t("deck_page.card.change")}<//>
              <${Button} look="small quiet" data-about=${card.target} aria-label=${t("deck_page.card.remove_named", { name: card.target })}
                onClick=${() => remove(index, card)}>${t("deck_page.card.remove")}<//>`}
          <//>`)}
      </ul>
    </section>
  `;
}
