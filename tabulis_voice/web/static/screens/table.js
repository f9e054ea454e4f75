// The view for a TV and for the guessers' phones. The server sends it no card.

import { giverLine, nameOf } from "../lib/game.js";
import { Board, ColourBadge } from "../parts/board.js";
import { Canvas } from "../parts/canvas.js";
import { Timer, TurnSoFar, WordCount } from "../parts/progress.js";
import { html, Message, t } from "../parts/ui.js";

const HEADLINES = { look_away: "pages.common.look_away", peek: "pages.common.look_away", paused: "pages.common.paused" };

export function Table({ view: { my_name: name }, game }) {
  const welcome = name ? t("pages.table.joined_as", { name: html`<bdi>${name}</bdi>` }) : t("pages.table.joined");
  if (!game) return html`<${Message} title=${welcome} text=${t("pages.table.setting_up")} />`;
  const team = html`<bdi>${game.teams[game.team].name}</bdi>`;
  const reviewing = game.phase === "review";
  const over = game.seconds_left ? "pages.table.winning_point" : "pages.common.time_up";
  const giver = html`<b><bdi>${nameOf(game, game.clue_giver)}</bdi></b>`;
  return html`
    <main class="table">
      <section class="stack">
        <h1>${t(reviewing ? over : (HEADLINES[game.phase] ?? "pages.table.guess"), { team })}</h1>
        <${Timer} game=${game} />
        <p>${reviewing ? t(game.together ? "pages.table.reviewing_together" : "pages.table.reviewing") : giverLine(game, giver)}</p>
        <${TurnSoFar} game=${game} />
      </section>
      ${game.words && html`<${WordCount} words=${game.words} />`}
      ${game.board && html`<div class="stack"><${ColourBadge} colour=${game.pool} themed=${game.themed} /><${Board} game=${game} moved=${reviewing} /></div>`}
      ${game.ruleset.draws && !reviewing && html`<${Canvas} key=${game.deal} game=${game} />`}
    </main>
    ${"caption" in game && !reviewing && html`
      <section class="caption" aria-label=${t("pages.table.caption")} lang=${game.language} data-testid="caption"><p>${game.caption}</p></section>`}
  `;
}
