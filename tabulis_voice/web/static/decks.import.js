// The preview that comes before a file is saved as a deck. The game's setup page uses it too.

import { ask } from "./decks.api.js";
import { cardTile, countCards, element, field, openForm, select } from "./decks.parts.js";

const STYLES = "/static/decks.css";
const MAX_BYTES = 20 * 1024 * 1024;
const NAME_TAKEN = 409;
const ROLES = { target: "Target", taboo: "Taboo words", category: "Category", difficulty: "Difficulty", ignore: "Leave out" };
const KINDS = { unclear: "Unclear", skipped: "Left out", flaw: "Check", note: "Note" };
const ENCODINGS = {
  "": "Work it out",
  "utf-8": "UTF-8",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1254": "Turkish",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
  macintosh: "Old Mac",
};

/** Shows the file's cards and problems, and resolves to the saved deck's name, or null if nothing was saved. */
export async function importDeckFile(file) {
  if (!document.querySelector(`link[href="${STYLES}"]`)) {
    document.head.append(element("link", { rel: "stylesheet", href: STYLES }));
  }
  return new Preview(file).form.closed;
}

class Preview {
  constructor(file) {
    this.file = file;
    this.choices = { file: file.name };
    this.requests = 0;
    this.name = element("input", { required: true, maxLength: 80, oninput: () => this.offerToReplace(false) });
    this.replace = element("input", { type: "checkbox" });
    this.replaceLabel = element("label", { className: "row", hidden: true }, this.replace, "Replace my deck of that name");
    this.summary = element("p", { role: "status" });
    this.problems = element("ul", { className: "decks-problems", tabIndex: 0, ariaLabel: "Problems", hidden: true });
    this.cards = element("ul", { className: "decks-grid decks-preview", tabIndex: 0, ariaLabel: "Cards", hidden: true });
    this.columns = element("div", { className: "decks-columns" });
    this.layout = this.buildLayout();
    this.form = openForm({
      title: `Import ${file.name}`,
      content: [field("Deck name", this.name), this.replaceLabel, this.summary, this.cards, this.problems, this.layout],
      action: "Save deck",
      submit: () => this.save(),
    });
    this.read();
  }

  buildLayout() {
    const onchange = () => this.choose({ encoding: encoding.value });
    const encoding = select(ENCODINGS, "", { onchange });
    this.header = element("input", { type: "checkbox", onchange: () => this.choose({ header: this.header.checked }) });
    this.headerLabel = element("label", { className: "row", hidden: true }, this.header, "The first row names the columns");
    return element(
      "details",
      { hidden: true },
      element("summary", {}, "Name the columns"),
      element("div", { className: "stack" }, this.headerLabel, this.columns, field("Letters (encoding)", encoding)),
    );
  }

  choose(choice) {
    Object.assign(this.choices, choice);
    this.read();
  }

  async read() {
    const request = ++this.requests;
    this.form.confirm.disabled = true;
    this.summary.textContent = "Reading the file…";
    const answer = await this.fetchPreview().catch((problem) => problem);
    if (request !== this.requests) return;
    const failed = answer instanceof Error;
    this.form.error.textContent = failed ? answer.message : "";
    this.form.confirm.disabled = failed;
    this.cards.hidden = this.problems.hidden = failed;
    if (failed) this.summary.textContent = "No cards could be read.";
    else this.show(answer);
  }

  async fetchPreview() {
    if (this.file.size > MAX_BYTES) throw new Error("The file is over 20 MB, the most that a deck can be.");
    // Read once, so that what is saved is what was previewed even if the file changes meanwhile.
    this.bytes ??= await this.file.arrayBuffer();
    return ask("POST", "/preview", this.choices, this.bytes);
  }

  show(preview) {
    const shown = preview.cards.length < preview.count ? ` Here are the first ${preview.cards.length}.` : "";
    this.summary.textContent = `Found ${countCards(preview.count)}.${shown}`;
    this.name.value ||= preview.name;
    this.cards.replaceChildren(...preview.cards.map((card) => cardTile(card)));
    this.showProblems(preview);
    this.layout.hidden = false;
    this.layout.open ||= preview.unclear;
    this.headerLabel.hidden = preview.has_header === null;
    this.header.checked = preview.has_header;
    this.showColumns(preview.columns);
  }

  showProblems({ problems, problem_count: count }) {
    const items = problems.map(({ kind, text }) => element("li", {}, element("b", { className: `decks-${kind}` }, KINDS[kind]), text));
    if (count > items.length) items.push(element("li", {}, `And ${count - items.length} more: “tabulis deck check” lists them all.`));
    this.problems.replaceChildren(...items);
    this.problems.hidden = count === 0;
  }

  showColumns(columns) {
    const focused = this.roles?.indexOf(document.activeElement);
    this.roles = columns.map(({ role }) => select(ROLES, role, { onchange: (event) => this.nameColumn(event.target) }));
    this.columns.replaceChildren(
      ...columns.map(({ label, examples }, index) =>
        element(
          "div",
          {},
          field(label || `Column ${index + 1}`, this.roles[index]),
          element("p", { className: "muted" }, examples.join(" · ")),
        ),
      ),
    );
    this.roles[focused]?.focus();
  }

  nameColumn(changed) {
    // Only taboo words can be in several columns.
    for (const other of this.roles) {
      if (other !== changed && other.value === changed.value && changed.value !== "taboo") other.value = "ignore";
    }
    this.choose({ columns: this.roles.map((role) => role.value).join(",") });
  }

  offerToReplace(isOffered) {
    this.replaceLabel.hidden = !isOffered;
    this.replace.checked = false;
  }

  async save() {
    const query = { ...this.choices, name: this.name.value, replace: this.replace.checked };
    try {
      return (await ask("POST", "/import", query, this.bytes)).name;
    } catch (problem) {
      this.offerToReplace(problem.status === NAME_TAKEN);
      this.name.focus();
      throw problem;
    }
  }
}
