// A team's name in a headline.

import { html } from "./ui.js";

const COMFORTABLE_LETTERS = 12;

/** A long name gets smaller type, so that the rest of the screen keeps its room. */
export function TeamMarker({ game, team, id }) {
  const { name } = game.teams[team];
  const size = Math.max(0.45, Math.min(1, COMFORTABLE_LETTERS / name.length));
  return html`<bdi class="marker team-${team}" data-testid=${id} style=${{ fontSize: `${size}em` }}>${name}</bdi>`;
}
