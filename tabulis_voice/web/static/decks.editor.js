// One deck's cards, a page at a time, with the forms that add, change and remove them.

import { ask, deckUrl } from "./decks.api.js";
import { button, cardTile, countCards, element, field, openForm, select } from "./decks.parts.js";

const DIFFICULTIES = { "": "Not set", easy: "Easy", medium: "Medium", hard: "Hard" };
const SEARCH_DELAY_MS = 200;

const byId = (id) => document.getElementById(id);

export class Editor {
  /** `tell(text, ...actions)` shows a message on the page. */
  constructor(tell) {
    this.tell = tell;
    this.requests = 0;
    let typing;
    byId("search").addEventListener("input", () => {
      clearTimeout(typing);
      typing = setTimeout(() => this.showPage(0), SEARCH_DELAY_MS);
    });
    byId("previous").addEventListener("click", () => this.showPage(this.page - 1));
    byId("next").addEventListener("click", () => this.showPage(this.page + 1));
    byId("add-card").addEventListener("click", () => this.add());
  }

  async open(deck) {
    this.deck = deck;
    byId("deck-name").textContent = deck.name;
    byId("built-in").hidden = !deck.built_in;
    byId("add-card").hidden = byId("delete-deck").hidden = deck.built_in;
    byId("search").value = "";
    byId("cards").replaceChildren();
    for (const link of document.querySelectorAll("[data-export]")) {
      link.href = deckUrl("/export", { name: deck.name, format: link.dataset.export });
    }
    byId("deck-name").focus();
    await this.showPage(0);
  }

  async showPage(page) {
    const request = ++this.requests;
    const query = { name: this.deck.name, search: byId("search").value, page };
    const answer = await ask("GET", "/cards", query);
    if (request !== this.requests) return;
    this.page = answer.page;
    const found = answer.found < answer.total ? `${answer.found.toLocaleString("en")} of ` : "";
    const where = answer.pages > 1 ? `, page ${answer.page + 1} of ${answer.pages}` : "";
    byId("card-count").textContent = found + countCards(answer.total) + where;
    byId("previous").hidden = byId("next").hidden = answer.pages === 1;
    byId("previous").disabled = answer.page === 0;
    byId("next").disabled = answer.page === answer.pages - 1;
    byId("cards").replaceChildren(...answer.cards.map((entry) => this.tile(entry)));
  }

  tile({ index, card }) {
    if (this.deck.built_in) return cardTile(card);
    const change = button("Change", "small", () => this.change(index, card), `Change ${card.target}`);
    change.id = `change-${index}`;
    return cardTile(card, change, button("Remove", "small quiet", () => this.remove(index, card), `Remove ${card.target}`));
  }

  send(edit, name = this.deck.name) {
    return ask("POST", "/cards", { name }, JSON.stringify(edit));
  }

  async add() {
    const blank = { target: "", taboo: [], category: "", difficulty: "" };
    const card = await this.fillIn("Add a card", blank, {});
    if (!card) return;
    byId("search").value = "";
    await this.showPage(Number.MAX_SAFE_INTEGER);
    this.tell(`Added “${card.target}”.`);
  }

  async change(index, was) {
    const card = await this.fillIn("Change the card", was, { index, was });
    await this.showPage(this.page);
    if (card) this.tell(`Saved “${card.target}”.`);
    (byId(`change-${index}`) ?? byId("search")).focus();
  }

  async remove(index, was) {
    const { name } = this.deck;
    try {
      await this.send({ index, was });
    } finally {
      await this.showPage(this.page);
    }
    const undo = button("Undo", "small", async () => {
      this.tell("");
      await this.send({ index, card: was }, name);
      await this.showPage(this.page);
      byId(`change-${index}`)?.focus();
    });
    this.tell(`Removed “${was.target}”.`, undo);
    undo.focus();
  }

  /** Resolves to the card as saved, or null. */
  fillIn(title, card, edit) {
    const target = element("input", { value: card.target, required: true, maxLength: 200, dir: "auto" });
    const taboo = element("textarea", { value: card.taboo.join("\n"), rows: 6, dir: "auto" });
    const category = element("input", { value: card.category, maxLength: 200 });
    const difficulty = select(DIFFICULTIES, card.difficulty);
    const details = element("div", { className: "decks-columns" }, field("Category", category), field("Difficulty", difficulty));
    const submit = async () => {
      const typed = { target: target.value, taboo: taboo.value.split("\n"), category: category.value, difficulty: difficulty.value };
      await this.send({ ...edit, card: typed });
      return typed;
    };
    const content = [field("Target", target), field("Taboo words, one on each line", taboo), details];
    return openForm({ title, content, action: "Save card", submit }).closed;
  }
}
