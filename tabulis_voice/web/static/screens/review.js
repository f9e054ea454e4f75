// After each turn: every card, its flags and what was said. Any result can still be changed.

import { send } from "../connection.js";
import { UndoButton } from "../parts/controls.js";
import { Flag } from "../parts/flag.js";
import { Board } from "../parts/pieces.js";
import { Button, Chip, html, nameOf, plural, signed } from "../ui.js";
import { resultName } from "../words.js";

function ReviewedCard({ game, card, flagWithKeys }) {
  return html`
    <li class="panel reviewed ${card.result}" data-testid="reviewed-card" data-result=${card.result}>
      <b class="points">${signed(card.points)}</b>
      <div>
        <h2>${card.target}</h2>
        <p class="muted">${card.words === null ? card.taboo.join(" · ") : plural(card.words, "word")}</p>
      </div>
      <div class="row results" role="radiogroup" aria-label="Result of ${card.target}">
        ${game.review.results.map((result) => html`
          <${Chip} group="result-${card.deal}" look=${result} checked=${result === card.result}
            onChange=${() => send("change_result", { deal: card.deal, result })}>${resultName(game.mode, result)}<//>`)}
      </div>
      ${card.said && html`<p class="said" data-testid="said"><b><bdi>${nameOf(game, game.clue_giver)}</bdi>:</b> ${card.said}</p>`}
      ${card.guessed && card.result === "unsolved" && html`<p class="said"><b>Someone said it. Correct?</b></p>`}
      ${card.flags.length > 0 && html`
        <ul>
          ${card.flags.map((flag) => html`<${Flag} key=${flag.id} flag=${flag} hasKeys=${flag.id === flagWithKeys} namesCard=${false} />`)}
        </ul>`}
    </li>
  `;
}

function NextStep({ game, demo }) {
  const { review } = game;
  const main = { look: "big primary", shortcut: "Enter" };
  if (demo) return html`<${Button} ...${main} id="demo-again" onClick=${() => send("leave_game")}>Watch again<//>`;
  if (review.can_play_on) {
    return html`<${Button} ...${main} id="play-on" icon="play" onClick=${() => send("resume")}>Play on: ${game.seconds_left} s left<//>`;
  }
  return html`
    <${Button} ...${main} id="finish-turn" disabled=${Boolean(review.blocked)} onClick=${() => send("finish_turn", { turn: game.turn })}>
      ${review.ends_game ? "Name the winner" : "The score stands"}
    <//>
  `;
}

export function Review({ view: { role, demo }, game }) {
  const { review } = game;
  const openFlags = review.cards.flatMap((card) => card.flags).filter((flag) => flag.state === "open");
  const flagWithKeys = openFlags[0]?.id;
  // In a long turn an open flag may be out of sight, and it lapses once the score stands.
  const reminder = openFlags.length > 0 && html`<b class="error">${plural(openFlags.length, "flag")} still open</b>`;
  const title = review.can_play_on ? "Overturned!" : game.seconds_left ? "Winning point!" : "Time’s up!";
  const gain = game.board ? `move ${plural(game.turn_points, "space")}` : `score ${signed(game.turn_points)}`;
  return html`
    <main class="review">
      <h1>${title} <span class="marker team-${game.team}"><bdi>${game.teams[game.team].name}</bdi> ${gain}</span></h1>
      ${game.board && html`<${Board} game=${game} moved />`}
      <ol class="stack">
        ${review.cards.map((card) => html`<${ReviewedCard} key=${card.deal} game=${game} card=${card} flagWithKeys=${flagWithKeys} />`)}
      </ol>
      <footer class="row dock">
        <${UndoButton} game=${game} />
        ${role === "laptop" && review.can_save && !demo && html`
          <${Button} icon="save" id="save-turn" onClick=${() => send("save_turn")}>Save this turn<//>`}
        <p role="status" data-testid="review-status">
          ${demo ? html`To play for real, stop this with Ctrl-C and run <code>tabulis</code>.` : review.blocked || reminder}
        </p>
        <${NextStep} game=${game} demo=${demo} />
      </footer>
    </main>
  `;
}
