// The preview that comes before a file is saved as a deck, in setup and on the deck page.

import { askDecks } from "../lib/requests.js";
import { CardTile } from "./card.js";
import { Field, FormDialog, Select } from "./form.js";
import { LanguageSelect } from "./language-select.js";
import { html, t, textsIn, useLayoutEffect, useRef, useState } from "./ui.js";

export const MAX_DECK_NAME = 80;
const MAX_MEGABYTES = 20;
const NAME_TAKEN = 409;
const ENCODINGS = { "": t("deck_page.import.any_encoding"), ...textsIn("deck_page.encodings") };

/** After a `problem` the last good preview stays, so that the choice that caused it can be taken back. */
function usePreview(file, choices) {
  const [answer, setAnswer] = useState({});
  const bytes = useRef();
  const post = async (path, query) => {
    if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(t("deck_page.import.too_large", { count: MAX_MEGABYTES }));
    // Read once, so that what is saved is what was previewed even if the file changes meanwhile.
    bytes.current ??= await file.arrayBuffer();
    return askDecks("POST", path, { ...choices, ...query }, bytes.current);
  };
  useLayoutEffect(() => {
    let isLatest = true;
    post("/preview")
      .then((preview) => ({ preview }), (error) => ({ preview: answer.preview, problem: error.message }))
      .then((result) => isLatest && setAnswer({ ...result, choices }));
    return () => (isLatest = false);
  }, [choices]);
  return { ...answer, reading: answer.choices !== choices, post };
}

const summaryOf = ({ count, cards }) =>
  t(cards.length < count ? "deck_page.import.found_many" : "deck_page.import.found", { count, shown: cards.length });

const Findings = ({ preview: { cards, problems, problem_count: count } }) => html`
  <ul class="decks-grid decks-preview" tabindex="0" aria-label=${t("deck_page.import.cards")}>
    ${cards.map((card) => html`<${CardTile} card=${card} />`)}
  </ul>
  <ul class="decks-problems" tabindex="0" aria-label=${t("deck_page.import.problems")} hidden=${count === 0}>
    ${problems.map(({ kind, text }) => html`<li><b class="decks-${kind}">${t(`deck_page.problems.${kind}`)}</b>${text}</li>`)}
    ${count > problems.length && html`<li>${t("deck_page.import.more_problems", { count: count - problems.length })}</li>`}
  </ul>
`;

/** `pending` has the choices that the preview does not show yet. */
function Layout({ preview, pending, encoding, choose }) {
  const details = useRef();
  useLayoutEffect(() => {
    details.current.open ||= preview.unclear;
  }, [preview]);
  const roles = preview.columns.map(({ role }, index) => pending.columns?.split(",")[index] ?? role);
  const nameColumn = (column, role) => {
    // Only taboo words can be in several columns.
    const others = roles.map((other) => (other === role && role !== "taboo" ? "ignore" : other));
    others[column] = role;
    choose({ columns: others.join(",") });
  };
  return html`
    <details ref=${details}>
      <summary>${t("deck_page.import.name_columns")}</summary>
      <div class="stack">
        <label class="row" hidden=${preview.has_header === null}>
          <input type="checkbox" checked=${pending.header ?? preview.has_header}
            onChange=${(event) => choose({ header: event.target.checked })} />
          ${t("deck_page.import.has_header")}
        </label>
        <div class="decks-columns">
          ${preview.columns.map(({ label, examples }, index) => html`
            <div>
              <${Select} label=${label || t("deck_page.import.column", { number: index + 1 })} options=${textsIn("deck_page.columns")}
                value=${roles[index]} onChange=${(event) => nameColumn(index, event.target.value)} />
              <p class="muted">${examples.join(" · ")}</p>
            </div>`)}
        </div>
        <${Select} label=${t("deck_page.import.encoding")} options=${ENCODINGS} value=${encoding}
          onChange=${(event) => choose({ encoding: event.target.value })} />
      </div>
    </details>
  `;
}

/** For `openForm`, which then resolves to the saved deck's name. */
export function ImportPreview({ file, usualLanguage = "en", onClose }) {
  const [choices, setChoices] = useState({ file: file.name, usual_language: usualLanguage });
  const [language, setLanguage] = useState(null);
  const [nameTaken, setNameTaken] = useState(false);
  const { preview, problem, reading, post } = usePreview(file, choices);
  const nameInput = useRef();
  useLayoutEffect(() => {
    if (preview) nameInput.current.value ||= preview.name;
  }, [preview]);
  const submit = async ({ name, replace = false }) => {
    try {
      return (await post("/import", { name, replace, language: language ?? preview.language })).name;
    } catch (error) {
      setNameTaken(error.status === NAME_TAKEN);
      nameInput.current?.focus();
      throw error;
    }
  };
  const unready = reading || Boolean(problem);
  return html`
    <${FormDialog} title=${t("deck_page.import.title", { file: file.name })} action=${t("deck_page.import.save")}
      disabled=${unready} problem=${problem} submit=${submit} onClose=${onClose}>
      <${Field} label=${t("deck_page.deck_name")} control=${nameInput} name="name" required maxlength=${MAX_DECK_NAME}
        onInput=${() => setNameTaken(false)} />
      ${nameTaken && html`
        <label class="row"><input type="checkbox" name="replace" value="true" />${t("deck_page.import.replace")}</label>`}
      ${preview && html`
        <${LanguageSelect} codes=${preview.languages} value=${language ?? preview.language} onChange=${(event) => setLanguage(event.target.value)} />`}
      <p role="status">${unready ? t(reading ? "deck_page.import.reading" : "deck_page.import.failed") : summaryOf(preview)}</p>
      ${preview && !problem && html`<${Findings} preview=${preview} />`}
      ${preview && html`
        <${Layout} preview=${preview} pending=${unready ? choices : {}} encoding=${choices.encoding}
          choose=${(choice) => setChoices({ ...choices, ...choice })} />`}
    <//>
  `;
}
