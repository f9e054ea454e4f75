// All the decks, and the ways to make another.

import { LANGUAGE } from "/texts.js";
import { askDecks } from "../lib/requests.js";
import { Field, FileButton, FormDialog, openForm } from "../parts/form.js";
import { MAX_DECK_NAME } from "../parts/import-preview.js";
import { languageName, LanguageSelect } from "../parts/language-select.js";
import { Button, html, t } from "../parts/ui.js";

const addressOf = (name) => `#${new URLSearchParams({ deck: name })}`;

/** Asks for a name, and for one of the `languages` if there are any, and opens the new deck. */
export async function createDeck(title, suggestion = "", query = {}, languages = []) {
  const saved = await openForm(FormDialog, {
    title,
    action: t("deck_page.list.create"),
    submit: (fields) => askDecks("POST", "", { ...query, ...fields }),
    children: html`
      <${Field} label=${t("deck_page.deck_name")} name="name" required maxlength=${MAX_DECK_NAME}
        defaultValue=${suggestion.slice(0, MAX_DECK_NAME)} />
      ${languages.length > 0 && html`<${LanguageSelect} name="language" codes=${languages} value=${LANGUAGE} />`}`,
  });
  if (saved) location.hash = addressOf(saved.name);
}

function DeckBox({ deck: { name, problem, language, cards: count, built_in: builtIn } }) {
  const about = problem ?? t(builtIn ? "deck_page.list.built_in" : "deck_page.list.own", { count, language: languageName(language) });
  return html`
    <li><a class="decks-box" href=${addressOf(name)}><h2 dir="auto">${name}</h2><p class=${problem && "error"}>${about}</p></a></li>
  `;
}

/** The built-in decks of other languages come last. */
const rank = (deck) => Number(deck.built_in && deck.language !== LANGUAGE);

export const DeckList = ({ decks, damaged, languages, hidden, onFiles }) => html`
  <section class="stack" aria-label=${t("deck_page.list.title")} hidden=${hidden}>
    <div class="panel decks-drop">
      <div class="stack">
        <h2>${t("deck_page.list.bring")}</h2>
        <p class="muted">${t("deck_page.list.drop")}</p>
      </div>
      <div class="row">
        <${FileButton} look="good" onFiles=${onFiles}>${t("deck_page.list.choose_file")}<//>
        <${Button} onClick=${() => createDeck(t("deck_page.list.new"), "", {}, languages)}>${t("deck_page.list.new")}<//>
      </div>
    </div>
    <ul class="decks-grid">
      ${[...decks].sort((one, other) => rank(one) - rank(other)).map((deck) => html`<${DeckBox} key=${deck.name} deck=${deck} />`)}
      ${damaged.map((text) => html`<li class="panel error">${text}</li>`)}
    </ul>
  </section>
`;
