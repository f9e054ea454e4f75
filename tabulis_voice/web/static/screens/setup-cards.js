// Choosing decks, categories and difficulty, and bringing a deck of one's own.

import { MODES } from "/texts.js";
import { announce } from "../lib/connection.js";
import { playersOf } from "../lib/game.js";
import { deckUrl, useJson } from "../lib/requests.js";
import { FileButton, openForm, useDroppedFiles } from "../parts/form.js";
import { ImportPreview } from "../parts/import-preview.js";
import { languageName } from "../parts/language-select.js";
import { Button, Chip, Choices, html, listed, t, useRef, useState } from "../parts/ui.js";

const DIFFICULTIES = ["easy", "medium", "hard"];
const difficultyName = (difficulty) => t(`pages.difficulties.${difficulty}`);

const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

function offerUrl(mode, { decks, categories, difficulties }) {
  const all = (key, values) => values.map((value) => [key, value]);
  return deckUrl("/choices", [["mode", mode], ...all("deck", decks), ...all("category", categories), ...all("difficulty", difficulties)]);
}

function LanguageWarning({ name, offer, edit }) {
  const code = offer.languages[name];
  const values = { name, language: languageName(code) };
  const playable = offer.playable.includes(code);
  return html`
    <p class="row decks-warning" role="status">
      <span>${t(playable ? "deck_page.setup.wrong_language" : "deck_page.setup.unknown_language", values)}</span>
      ${playable && html`<${Button} look="small" onClick=${() => edit((all) => (all.language = code))}>${t("deck_page.setup.play_in", values)}<//>`}
    </p>
  `;
}

function legendOf(offer) {
  if (!offer) return t("pages.cards.decks");
  const values = { count: offer.cards, matching: offer.matching };
  return t(offer.matching < offer.cards ? "deck_page.setup.matching" : "pages.cards.decks_holding", values);
}

export function Cards({ draft, edit }) {
  const { mode, language = "en" } = draft;
  const choice = draft.by_mode[mode];
  const [imports, setImports] = useState(0);
  const offer = useJson(offerUrl(mode, choice), imports);
  const latest = useRef();
  latest.current = { edit, language };
  const importFile = async ([file]) => {
    const name = await openForm(ImportPreview, { file, usualLanguage: latest.current.language });
    if (!name) return;
    latest.current.edit((_, here) => here.decks.includes(name) || Object.assign(here, { decks: [name], categories: [], difficulties: [] }));
    setImports((count) => count + 1);
    announce("notice", t("pages.cards.imported", { name }));
  };
  useDroppedFiles(importFile);
  const isTicked = (field, name) => choice[field].some((ticked) => sameName(ticked, name));
  const tick = (field, name, on) => edit((_, here) => (here[field] = [...here[field].filter((other) => !sameName(other, name)), ...(on ? [name] : [])]));
  const chips = (field, names, label = String) => names.map((name) => html`
    <${Chip} key=${name} checked=${isTicked(field, name)} onChange=${(on) => tick(field, name, on)}>${label(name)}<//>`);
  const { names = [], categories = [], languages } = offer ?? {};
  // A game in a language that we lack takes the decks of any such language.
  const suits = (code) => (offer.playable.includes(language) ? code === language : !offer.playable.includes(code));
  const foreign = names.filter((name) => !suits(languages[name]));
  const foreignTicked = foreign.filter((name) => isTicked("decks", name));
  const foldedAway = foreign.filter((name) => !foreignTicked.includes(name));
  const deckLabel = (name) => (foreign.includes(name) ? t("deck_page.setup.in_language", { name, language: languageName(languages[name]) }) : name);
  // On a board, the pawn's space picks the cards.
  const canNarrow = MODES[mode].board.length === 0;
  const wantsEasy = canNarrow && offer?.cards > 0 && playersOf(draft.together ? { teams: [draft.circle] } : draft).some((player) => player.easier_cards);
  const narrowed = [...(offer?.has_difficulty ? choice.difficulties.map(difficultyName) : []), ...categories.filter((name) => isTicked("categories", name))];
  return html`
    <section class="panel stack cards" aria-label=${t("pages.cards.title")}>
      <div class="row spread">
        <${Choices} legend=${legendOf(offer)}>${chips("decks", names.filter((name) => !foldedAway.includes(name)), deckLabel)}<//>
        <div class="row">
          <${FileButton} look="small" icon="plus" title=${t("pages.cards.bring_hint")} onFiles=${importFile}>${t("pages.cards.bring")}<//>
          <a class="button small" href="/static/decks.html">${t("pages.cards.edit")}</a>
        </div>
      </div>
      ${foreignTicked.map((name) => html`<${LanguageWarning} key=${name} name=${name} offer=${offer} edit=${edit} />`)}
      ${wantsEasy && offer.easy === 0 && html`<p class="muted">${t("pages.cards.none_easy")}</p>`}
      ${wantsEasy && offer.easy_from_elsewhere && html`<p class="muted">${t("deck_page.setup.easy_from_elsewhere")}</p>`}
      ${offer?.cards > 0 && offer.matching === 0 && html`<p class="error">${t("deck_page.setup.none_match")}</p>`}
      ${offer?.problem && html`<p class="error">${offer.problem}</p>`}
      ${canNarrow && (offer?.has_difficulty || categories.length > 0) && html`
        <details key="narrow">
          <summary>${t(narrowed.length ? "pages.cards.narrowed" : "pages.cards.not_narrowed", { choices: listed(narrowed) })}</summary>
          ${offer.has_difficulty && html`
            <${Choices} legend=${t("pages.cards.difficulties")}>${chips("difficulties", DIFFICULTIES, difficultyName)}<//>`}
          ${categories.length > 0 && html`<${Choices} legend=${t("pages.cards.categories")}>${chips("categories", categories)}<//>`}
        </details>`}
      ${foldedAway.length > 0 && html`
        <details key="foreign">
          <summary>${t("deck_page.setup.other_languages")}</summary>
          <div class="row">${chips("decks", foldedAway, deckLabel)}</div>
        </details>`}
    </section>
  `;
}
