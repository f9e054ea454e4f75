// A card: in play, with its flagged words lit, or as a tile in a list.

import { resultName } from "../lib/game.js";
import { lettering } from "../lib/lettering.js";
import { ColourIcon, colourNames } from "./board.js";
import { html, t } from "./ui.js";

/** Long text gets smaller type, so that any deck fits the card. */
function fit(texts, comfortableLetters) {
  const longest = Math.max(1, ...texts.flatMap((text) => text.split(/\s+/).map((word) => word.length)));
  const total = Math.max(1, ...texts.map((text) => text.length / 2));
  return Math.max(0.4, Math.min(1, comfortableLetters / Math.max(longest, total)));
}

export function Card({ game }) {
  const { card, flags = [], deal } = game;
  const lit = flags.filter((flag) => flag.deal === deal).map((flag) => flag.card_word?.toLowerCase());
  const word = (text) => (lit.includes(text.toLowerCase()) ? html`<mark>${text}</mark>` : text);
  const colour = game.board && game.pool;
  const crowding = Math.max(0.5, Math.min(1, 5 / card.taboo.length));
  return html`
    <article key=${deal} class="card ${colour ? `fill-${colour}` : `team-${game.team}`}"
      aria-label=${t("pages.turn.card")} data-testid="card" data-deal=${deal}>
      <div class="top">
        ${colour && (game.themed
          ? html`<small><${ColourIcon} colour=${colour} /> ${t("pages.board.on_card", colourNames(colour))}</small>`
          : html`<small>${colourNames(colour).colour}</small>`)}
        <h1 data-testid="target" ...${lettering(card)} style=${{ "--fit": fit([card.target], 10), "--letters": card.target.length }}>${word(card.target)}</h1>
      </div>
      ${card.taboo.length > 0 && html`
        <ul lang=${card.language} aria-label=${t("pages.turn.taboo_words")} tabindex=${card.taboo.length > 8 ? 0 : undefined}
          style=${{ "--fit": Math.min(crowding, fit(card.taboo, 16)) }}>
          ${card.taboo.map((text) => html`<li data-testid="taboo-word">${word(text)}</li>`)}
        </ul>`}
      ${card.result !== "open" && html`<p class="stamp">${resultName(game, card.result)}</p>`}
    </article>
  `;
}

/** The children are its buttons. */
export function CardTile({ card, language, children }) {
  const details = [card.category, card.difficulty && t(`pages.difficulties.${card.difficulty}`)].filter(Boolean).join(" · ");
  return html`
    <li class="decks-card">
      <h3 dir="auto" lang=${language}>${card.target}</h3>
      <ul lang=${language}>${card.taboo.map((word) => html`<li dir="auto">${word}</li>`)}</ul>
      ${details && html`<p class="muted">${details}</p>`}
      ${children && html`<div class="row">${children}</div>`}
    </li>
  `;
}
