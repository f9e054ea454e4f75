// The cards that the server reads in a file or a pasted text, and the controls that correct the reading.

import { askDecks } from "../lib/requests.js";
import { CardTile } from "./card.js";
import { Select } from "./form.js";
import { html, t, textsIn, useLayoutEffect, useRef, useState } from "./ui.js";

const MAX_MEGABYTES = 20;
const contents = new WeakMap();

/** After a `problem` the last columns stay, so that the choice that caused it can be taken back. */
export function usePreview(file, choices, delayMs = 0) {
  const [answer, setAnswer] = useState({});
  const post = async (path, query) => {
    if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(t("deck_page.import.too_large", { count: MAX_MEGABYTES }));
    // Read once, so that what is saved is what was previewed even if the file changes meanwhile.
    if (!contents.has(file)) contents.set(file, file.arrayBuffer());
    return askDecks("POST", path, { file: file.name, ...choices, ...query }, await contents.get(file));
  };
  useLayoutEffect(() => {
    if (!file) return undefined;
    const refused = ({ message, answer: refusal }) => {
      const before = answer.file === file ? answer.layout : null;
      return { problem: message, layout: refusal?.columns ? { ...refusal, unclear: true } : before };
    };
    let timer = setTimeout(async () => {
      const result = await post("/preview").then((preview) => ({ preview, layout: preview }), refused);
      if (timer) setAnswer({ ...result, file, choices });
    }, delayMs);
    return () => {
      clearTimeout(timer);
      timer = null;
    };
  }, [file, choices]);
  const reading = answer.file !== file || answer.choices !== choices;
  return { ...(file && answer), reading, ready: !reading && !answer.problem, choices, post };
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
function Layout({ preview, pending, choose, children }) {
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
        ${children}
      </div>
    </details>
  `;
}

/** `state` comes from `usePreview`. The children are more controls, folded away with the columns. */
export function CardPreview({ state: { preview, layout, reading, ready, choices }, choose, children }) {
  return html`
    <p role="status">${ready ? summaryOf(preview) : t(reading ? "deck_page.import.reading" : "deck_page.import.failed")}</p>
    ${preview && html`<${Findings} preview=${preview} />`}
    ${layout && html`<${Layout} preview=${layout} pending=${ready ? {} : choices} choose=${choose}>${children}<//>`}
  `;
}
