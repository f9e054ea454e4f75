// Adding many cards at once, from the clipboard. The text goes through the same readers as a file.

import { CardPreview, usePreview } from "../parts/card-preview.js";
import { Field, FormDialog } from "../parts/form.js";
import { html, t, useState } from "../parts/ui.js";

const TYPING_MS = 250;

function asFile(text, eachWord) {
  if (!text.trim()) return null;
  const name = t("deck_page.paste.source");
  if (!eachWord) return new File([text], name);
  const words = text.split(/[\n\t,;]/).map((word) => word.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, "").trim()).filter(Boolean);
  return new File([JSON.stringify(words.map((target) => ({ target, taboo: [] })))], name);
}

/** For `openForm`, which then resolves to the cards that were added and where they start. */
export function PasteForm({ deck, pasted = "", onClose }) {
  // Columns that were named for one text say nothing about another.
  const fresh = (text, eachWord) => ({ text, eachWord, file: asFile(text, eachWord), choices: { language: deck.language, encoding: "utf-8" } });
  const [form, setForm] = useState(() => fresh(pasted, false));
  const state = usePreview(form.file, form.choices, TYPING_MS);
  return html`
    <${FormDialog} title=${t("deck_page.paste.title")} action=${t("deck_page.paste.add")} disabled=${!state.ready} problem=${state.problem}
      submit=${() => state.post("/append", { name: deck.name })} onClose=${onClose}>
      <${Field} label=${t("deck_page.paste.text")} tag="textarea" rows="5" wrap="off" dir="auto" lang=${deck.language} value=${form.text}
        onInput=${(event) => setForm(fresh(event.target.value, form.eachWord))} />
      <label class="row decks-option">
        <input type="checkbox" checked=${form.eachWord} onChange=${(event) => setForm(fresh(form.text, event.target.checked))} />
        ${t("deck_page.paste.each_word")}
      </label>
      ${form.file && html`<${CardPreview} state=${state} choose=${(choice) => setForm({ ...form, choices: { ...form.choices, ...choice } })} />`}
    <//>
  `;
}
