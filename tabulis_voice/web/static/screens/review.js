// After each turn: every card, its flags and what was said. Any result can still be changed.

import { send } from "../lib/connection.js";
import { nameOf, resultName } from "../lib/game.js";
import { lettering } from "../lib/lettering.js";
import { Board } from "../parts/board.js";
import { UndoButton } from "../parts/controls.js";
import { Flag } from "../parts/flag.js";
import { Button, Chip, html, signed, t, useState } from "../parts/ui.js";

// The answer is often shouted on the bell, and Correct pressed without a look at the screen.
const AFTER_THE_BELL_MS = 1000;

function CardName({ game, card, name, secret, onShow }) {
  if (secret) {
    return html`
      <h2>${name}</h2>
      <p class="muted">
        ${t("pages.review.comes_back")} <${Button} look="small" icon="eye" id="show-passed" onClick=${onShow}>${t("pages.review.show")}<//>
      </p>`;
  }
  return html`
    <h2 ...${game.boxed ? {} : lettering(card)}>${name}</h2>
    <p class="muted" lang=${card.words === null ? card.language : undefined}>${card.words === null ? card.taboo.join(" · ") : t("pages.review.words", { count: card.words })}</p>
  `;
}

/** Everyone gathers round the review, so a card that goes back into the deck stays face down until it is asked for. */
function ReviewedCard({ game, card, number, flagWithKeys }) {
  const [shown, setShown] = useState(!card.comes_back);
  const secret = card.comes_back && !shown;
  const name = secret || game.boxed ? t("pages.review.card", { number }) : card.target;
  return html`
    <li class="panel reviewed ${card.result}" data-testid="reviewed-card" data-result=${card.result}>
      <b class="points">${signed(card.points)}</b>
      <div><${CardName} game=${game} card=${card} name=${name} secret=${secret} onShow=${() => setShown(true)} /></div>
      <div class="row results" role="radiogroup" aria-label=${t("pages.review.result_of", { target: name })}>
        ${game.review.results.map((result) => html`
          <${Chip} group="result-${card.deal}" look=${result} checked=${result === card.result}
            onChange=${() => send("change_result", { deal: card.deal, result })}>${resultName(game, result)}<//>`)}
      </div>
      ${card.said && !secret && html`<p class="said" data-testid="said"><b><bdi>${nameOf(game, game.clue_giver)}</bdi>:</b> ${card.said}</p>`}
      ${card.guessed && card.result === "unsolved" && html`<p class="said"><b>${t("pages.common.guessed")}</b></p>`}
      ${card.flags.length > 0 && html`
        <ul>
          ${card.flags.map((flag) => html`
            <${Flag} key=${flag.id} flag=${flag} hasKeys=${flag.id === flagWithKeys} namesCard=${false} secret=${secret} />`)}
        </ul>`}
    </li>
  `;
}

function NextStep({ game, demo }) {
  const { review } = game;
  const main = { look: "big primary", shortcut: "Enter" };
  const ending = game.together ? "host.finish_together" : "pages.review.name_winner";
  if (demo) return html`<${Button} ...${main} id="demo-again" onClick=${() => send("leave_game")}>${t("pages.demo.again")}<//>`;
  if (review.can_play_on) {
    const label = t("pages.review.play_on", { count: game.seconds_left });
    return html`<${Button} ...${main} id="play-on" icon="play" onClick=${() => send("resume")}>${label}<//>`;
  }
  return html`
    <${Button} ...${main} id="finish-turn" disabled=${Boolean(review.blocked)} onClick=${() => send("finish_turn", { turn: game.turn })}>
      ${t(review.ends_game ? ending : "pages.review.score_stands")}
    <//>
  `;
}

export function Review({ view: { role, demo, play_command: command }, game }) {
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
        ${review.cards.map((card, index) => html`
          <${ReviewedCard} key=${card.deal} game=${game} card=${card} number=${index + 1} flagWithKeys=${flagWithKeys} />`)}
      </ol>
      <footer class="row dock">
        <${UndoButton} game=${game} />
        ${role === "laptop" && review.can_save && !demo && html`
          <${Button} icon="save" id="save-turn" onClick=${() => send("save_turn")}>${t("pages.review.save")}<//>`}
        <p role="status" data-testid="review-status">
          ${demo ? t("pages.demo.play_for_real", { command: html`<code>${command}</code>` }) : review.blocked || reminder}
        </p>
        <${NextStep} game=${game} demo=${demo} />
      </footer>
    </main>
  `;
}
