// After each turn: every card, its flags and what was said. Any result can still be changed.

import { send } from "../lib/connection.js";
import { nameOf, resultName } from "../lib/game.js";
import { Board } from "../parts/board.js";
import { UndoButton } from "../parts/controls.js";
import { Flag } from "../parts/flag.js";
import { Button, Chip, html, signed, t } from "../parts/ui.js";

// The answer is often shouted on the bell, and Correct pressed without a look at the screen.
const AFTER_THE_BELL_MS = 1000;

const ReviewedCard = ({ game, card, flagWithKeys }) => html`
  <li class="panel reviewed ${card.result}" data-testid="reviewed-card" data-result=${card.result}>
    <b class="points">${signed(card.points)}</b>
    <div>
      <h2>${card.target}</h2>
      <p class="muted">${card.words === null ? card.taboo.join(" · ") : t("pages.review.words", { count: card.words })}</p>
    </div>
    <div class="row results" role="radiogroup" aria-label=${t("pages.review.result_of", { target: card.target })}>
      ${game.review.results.map((result) => html`
        <${Chip} group="result-${card.deal}" look=${result} checked=${result === card.result}
          onChange=${() => send("change_result", { deal: card.deal, result })}>${resultName(game, result)}<//>`)}
    </div>
    ${card.said && html`<p class="said" data-testid="said"><b><bdi>${nameOf(game, game.clue_giver)}</bdi>:</b> ${card.said}</p>`}
    ${card.guessed && card.result === "unsolved" && html`<p class="said"><b>${t("pages.common.guessed")}</b></p>`}
    ${card.flags.length > 0 && html`
      <ul>
        ${card.flags.map((flag) => html`<${Flag} key=${flag.id} flag=${flag} hasKeys=${flag.id === flagWithKeys} namesCard=${false} />`)}
      </ul>`}
  </li>
`;

function NextStep({ game, demo }) {
  const { review } = game;
  const main = { look: "big primary", shortcut: "Enter" };
  if (demo) return html`<${Button} ...${main} id="demo-again" onClick=${() => send("leave_game")}>${t("pages.demo.again")}<//>`;
  if (review.can_play_on) {
    const label = t("pages.review.play_on", { count: game.seconds_left });
    return html`<${Button} ...${main} id="play-on" icon="play" onClick=${() => send("resume")}>${label}<//>`;
  }
  return html`
    <${Button} ...${main} id="finish-turn" disabled=${Boolean(review.blocked)} onClick=${() => send("finish_turn", { turn: game.turn })}>
      ${t(review.ends_game ? "pages.review.name_winner" : "pages.review.score_stands")}
    <//>
  `;
}

export function Review({ view: { role, demo }, game }) {
  const { review, turn_points: count } = game;
  const openFlags = review.cards.flatMap((card) => card.flags).filter((flag) => flag.state === "open");
  const flagWithKeys = openFlags[0]?.id;
  // In a long turn an open flag may be out of sight, and it lapses once the score stands.
  const reminder = openFlags.length > 0 && html`<b class="error">${t("pages.review.open_flags", { count: openFlags.length })}</b>`;
  const title = review.can_play_on ? "pages.review.overturned" : game.seconds_left ? "pages.review.winning_point" : "pages.common.time_up";
  const team = html`<bdi>${game.teams[game.team].name}</bdi>`;
  const gain = t(game.board ? "pages.review.move" : "pages.review.score", { team, count, points: signed(count) });
  return html`
    <main class="review" data-settle-ms=${game.seconds_left ? undefined : AFTER_THE_BELL_MS}>
      <h1>${t(title)} <span class="marker team-${game.team}">${gain}</span></h1>
      ${game.board && html`<${Board} game=${game} moved />`}
      <ol class="stack">
        ${review.cards.map((card) => html`<${ReviewedCard} key=${card.deal} game=${game} card=${card} flagWithKeys=${flagWithKeys} />`)}
      </ol>
      <footer class="row dock">
        <${UndoButton} game=${game} />
        ${role === "laptop" && review.can_save && !demo && html`
          <${Button} icon="save" id="save-turn" onClick=${() => send("save_turn")}>${t("pages.review.save")}<//>`}
        <p role="status" data-testid="review-status">
          ${demo ? t("pages.demo.play_for_real", { command: html`<code>tabulis</code>` }) : review.blocked || reminder}
        </p>
        <${NextStep} game=${game} demo=${demo} />
      </footer>
    </main>
  `;
}
