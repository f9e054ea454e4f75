// How far a turn has come: its timer, its points and the words used.

import { resultName } from "../lib/game.js";
import { classes, html, Icon, signed, t } from "./ui.js";

export const LAST_SECONDS = 5;
const WARN_WITHIN_WORDS = 5;
const TRAIL_LENGTH = 12;
const RESULT_ICONS = { correct: "check", passed: "pass", violation: "taboo", given_up: "minus", unsolved: "minus" };

export function Timer({ game }) {
  const { seconds_left: left, phase } = game;
  return html`
    <div class=${classes("timer", `team-${game.team}`, phase === "playing" && left <= LAST_SECONDS && "hurry")}
      role="timer" aria-label=${t("pages.turn.seconds_left")}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle class="track" cx="50" cy="50" r="42" />
        <circle class="left" cx="50" cy="50" r="42" pathLength="1" stroke-dasharray="${left / game.seconds} 1" />
      </svg>
      <b class=${left > 99 ? "long" : ""} data-testid="timer">${left}</b>
    </div>
  `;
}

/** The points, and a token for each card that has ended: all that the guessers learn of a pass or a Taboo. */
export function TurnSoFar({ game }) {
  const points = html`<b data-testid="turn-points">${signed(game.turn_points)}</b>`;
  const tokens = game.results.map((result, index) => html`
    <li key="${index}-${result}" class=${result} aria-label=${resultName(game, result)}><${Icon} name=${RESULT_ICONS[result]} /></li>`);
  return html`
    <p class="badge team-${game.team}">${t("pages.turn.points", { points })}</p>
    <ol class="trail" aria-label=${t("pages.turn.trail")} data-testid="trail">${tokens.slice(-TRAIL_LENGTH)}</ol>
    ${game.reshuffled && html`<p class="badge fill-yellow" role="status" data-testid="reshuffled">${t("pages.turn.reshuffled")}</p>`}
  `;
}

export function stateOfCount({ count, limit }) {
  const left = limit - count;
  return left < 0 ? "over" : left === 0 ? "at-limit" : left <= Math.min(WARN_WITHIN_WORDS, limit / 2) ? "near" : "fine";
}

export function WordCount({ words, children }) {
  const { count, limit, silent } = words;
  const state = stateOfCount(words);
  const note = silent ? "silent" : state;
  return html`
    <section class="panel word-count ${state}" aria-label=${t("pages.word_count.title")} data-testid="words" data-state=${state}>
      <p class="tally"><b data-testid="word-count">${count}</b> / ${limit}</p>
      <p class="note">${t(`pages.word_count.notes.${note}`, { count: Math.abs(limit - count) })}</p>
      ${children}
    </section>
  `;
}
