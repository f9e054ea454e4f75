// Choosing decks, categories and difficulty, and bringing a deck of one's own.

import { announce } from "../connection.js";
import { useJson } from "../fetching.js";
import { Button, Chip, Choices, html, plural, useEffect, useRef, useState } from "../ui.js";
import { toggled } from "./setup-options.js";

const DIFFICULTIES = ["easy", "medium", "hard"];

function useDroppedFile(onFile) {
  useEffect(() => {
    const allow = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
    const drop = (event) => {
      allow(event);
      if (event.dataTransfer.files.length) onFile(event.dataTransfer.files[0]);
    };
    document.addEventListener("dragover", allow);
    document.addEventListener("drop", drop);
    return () => {
      document.removeEventListener("dragover", allow);
      document.removeEventListener("drop", drop);
    };
  }, []);
}

export function Cards({ draft, edit }) {
  const choice = draft.by_mode[draft.mode];
  const [imports, setImports] = useState(0);
  const offer = useJson(`/api/deck-choices?${new URLSearchParams(choice.decks.map((deck) => ["deck", deck]))}`, imports);
  const picker = useRef();
  const latestEdit = useRef();
  latestEdit.current = edit;
  const importFile = async (file) => {
    const { importDeckFile } = await import("../decks.import.js");
    const name = await importDeckFile(file);
    if (!name) return;
    latestEdit.current((_, here) => Object.assign(here, { decks: [name], categories: [], difficulties: [] }));
    setImports((count) => count + 1);
    announce("notice", `The deck “${name}” is saved and chosen.`);
  };
  useDroppedFile(importFile);
  const pick = ({ target }) => {
    if (target.files.length) importFile(target.files[0]);
    target.value = "";
  };
  const chips = (field, names) => names.map((name) => html`
    <${Chip} key=${name} checked=${choice[field].includes(name)}
      onChange=${(on) => edit((_, here) => (here[field] = toggled(choice[field], name, on)))}>${name}<//>`);
  const categories = offer?.categories ?? [];
  const wantsEasy = draft.mode !== "junior" && draft.teams.some((team) => team.players.some((one) => one.easier_cards));
  const narrowed = [...choice.difficulties, ...choice.categories.filter((name) => categories.includes(name))];
  return html`
    <section class="panel stack cards" aria-label="Cards">
      <div class="row spread">
        <${Choices} legend=${offer ? `Decks: ${plural(offer.cards, "card")}` : "Decks"}>${chips("decks", offer?.names ?? [])}<//>
        <div class="row">
          <${Button} look="small" icon="plus" title="Or drop a file anywhere on this page" onClick=${() => picker.current.click()}>Bring your own<//>
          <a class="button small" href="/static/decks.html">Edit decks</a>
          <input type="file" hidden ref=${picker} data-testid="deck-file" onChange=${pick} />
        </div>
      </div>
      ${wantsEasy && offer?.has_difficulty === false && html`
        <p class="muted">No card in these decks is marked easy, so everyone gets the same cards.</p>`}
      ${offer?.problem && html`<p class="error">${offer.problem}</p>`}
      ${draft.mode !== "junior" && (offer?.has_difficulty || categories.length > 0) && html`
        <details>
          <summary>Categories and difficulty: ${narrowed.join(", ") || "all"}</summary>
          ${offer.has_difficulty && html`<${Choices} legend="Only these difficulties">${chips("difficulties", DIFFICULTIES)}<//>`}
          ${categories.length > 0 && html`<${Choices} legend="Only these categories">${chips("categories", categories)}<//>`}
        </details>`}
    </section>
  `;
}
