// The path of coloured spaces, for a mode that has one.

import { initialOf } from "../lib/game.js";
import { html, Icon, t } from "./ui.js";

const COLOUR_ICONS = { green: "house", orange: "paw", red: "shirt", blue: "book" };

export const ColourIcon = ({ colour }) => html`<${Icon} name=${COLOUR_ICONS[colour] ?? "star"} />`;
export const colourNames = (colour) => ({ colour: t(`pages.colours.${colour}.name`), theme: t(`pages.colours.${colour}.theme`) });

/** Without `themed`, the cards were not written for their colour. */
export function ColourBadge({ colour, themed = true }) {
  const label = t(themed ? "pages.board.cards" : "pages.board.plain_cards", colourNames(colour));
  return html`<p class="badge fill-${colour}" data-testid="colour">${themed && html`<${ColourIcon} colour=${colour} />`} ${label}</p>`;
}

/** With `moved`, the pawns stand where this turn's cards would take them. */
export function Board({ game, moved }) {
  const { path, pawns } = game.board;
  const places = game.teams.map((team, index) => Math.min(path.length, moved ? team.score : pawns[index]));
  const columns = path.length > 27 ? 11 : Math.min(7, path.length + 1);
  const distance = (count) => t(count ? "pages.board.to_go" : "pages.board.arrived", { count });
  const spaces = [...path, "star"].map((colour, index) => {
    const row = Math.floor(index / columns);
    const along = index % columns;
    const onward = index === path.length ? "" : along === columns - 1 ? "down" : row % 2 ? "left" : "right";
    const place = index ? "pages.board.space" : "pages.board.start";
    const name = t(colour === "star" ? "pages.board.star" : place, { index, ...colourNames(colour) });
    return html`
      <li class="fill-${colour} ${onward}" aria-label=${name} title=${name}
        style=${{ gridRow: `${row + 1}`, gridColumn: `${row % 2 ? columns - along : along + 1}` }}>
        <${ColourIcon} colour=${colour} />
        <span class="pawns">
          ${game.teams.map((team, which) => places[which] === index && html`
            <span class="pawn team-${which}" role="img" aria-label=${team.name} data-testid="pawn-${which}" data-space=${index}>
              <${Icon} name="pawn" /><b>${initialOf(game, which)}</b>
            </span>`)}
        </span>
      </li>`;
  });
  return html`
    <section class="panel board" aria-label=${t("pages.board.title")}>
      <ol style=${{ "--columns": columns }}>${spaces}</ol>
      <p class="row">
        ${game.teams.map((team, which) => html`
          <span class="badge team-${which}"><bdi>${team.name}</bdi>${distance(path.length - places[which])}</span>`)}
      </p>
    </section>
  `;
}
