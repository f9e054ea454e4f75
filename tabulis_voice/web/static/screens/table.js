// The view for a TV and for the guessers' phones. The server sends it no card.

import { Canvas } from "../parts/canvas.js";
import { Board, ColourBadge, Timer, TurnSoFar, WordCount } from "../parts/pieces.js";
import { html, nameOf } from "../ui.js";
import { giverDoes } from "../words.js";

const HEADLINES = { look_away: "Team, look away!", peek: "Team, look away!", paused: "Paused" };

export function Message({ title, children }) {
  return html`
    <main class="message stack">
      <img src="/static/logo.svg" alt="" />
      <h1>${title}</h1>
      <p>${children}</p>
    </main>
  `;
}

export function Table({ game }) {
  if (!game) return html`<${Message} title="You’re in!">The game is being set up on the laptop.<//>`;
  const team = game.teams[game.team];
  const reviewing = game.phase === "review";
  const over = game.seconds_left ? "Winning point?" : "Time’s up!";
  const giver = html`<b><bdi>${nameOf(game, game.clue_giver)}</bdi></b>`;
  return html`
    <main class="table">
      <section class="stack">
        <h1>${reviewing ? over : (HEADLINES[game.phase] ?? html`<bdi>${team.name}</bdi>, guess!`)}</h1>
        <${Timer} game=${game} />
        <p>${reviewing ? "The referee is checking the cards." : html`${giver} ${giverDoes(game.mode)}`}</p>
        <${TurnSoFar} game=${game} />
      </section>
      ${game.words && html`<${WordCount} words=${game.words} />`}
      ${game.board && html`<div class="stack"><${ColourBadge} colour=${game.pool} /><${Board} game=${game} moved=${reviewing} /></div>`}
      ${game.mode === "drawing" && !reviewing && html`<${Canvas} key=${game.deal} deal=${game.deal} />`}
    </main>
  `;
}
