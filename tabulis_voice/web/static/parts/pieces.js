// The timer, the turn so far, the card, the word count and the Junior board.

import { classes, html, Icon, plural, signed } from "../ui.js";
import { COLOURS, resultName } from "../words.js";

export const LAST_SECONDS = 5;
const WARN_WITHIN_WORDS = 5;
const TRAIL_LENGTH = 12;
const RESULT_ICONS = { correct: "check", passed: "pass", violation: "taboo", given_up: "minus", unsolved: "minus" };

export function Timer({ game }) {
  const { seconds_left: left, phase } = game;
  return html`
    <div class=${classes("timer", `team-${game.team}`, phase === "playing" && left <= LAST_SECONDS && "hurry")}
      role="timer" aria-label="Seconds left">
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
  const tokens = game.results.map((result, index) => html`
    <li key="${index}-${result}" class=${result} aria-label=${resultName(game.mode, result)}><${Icon} name=${RESULT_ICONS[result]} /></li>`);
  return html`
    <p class="badge team-${game.team}">This turn: <b data-testid="turn-points">${signed(game.turn_points)}</b></p>
    <ol class="trail" aria-label="This turn’s cards" data-testid="trail">${tokens.slice(-TRAIL_LENGTH)}</ol>
    ${game.reshuffled && html`<p class="badge fill-star" role="status" data-testid="reshuffled">Out of cards: reshuffled!</p>`}
  `;
}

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
  const colour = COLOURS[game.pool];
  const crowding = Math.max(0.5, Math.min(1, 5 / card.taboo.length));
  return html`
    <article key=${deal} class="card ${colour ? `fill-${game.pool}` : `team-${game.team}`}" aria-label="Card" data-testid="card" data-deal=${deal}>
      <div class="top">
        ${colour && html`<small><${Icon} name=${colour.icon} /> ${colour.name}: ${colour.theme}</small>`}
        <h1 data-testid="target" style=${{ "--fit": fit([card.target], 10) }}>${word(card.target)}</h1>
      </div>
      ${card.taboo.length > 0 && html`
        <ul aria-label="Taboo words" tabindex=${card.taboo.length > 8 ? 0 : undefined} style=${{ "--fit": Math.min(crowding, fit(card.taboo, 16)) }}>
          ${card.taboo.map((text) => html`<li data-testid="taboo-word">${word(text)}</li>`)}
        </ul>`}
      ${card.result !== "open" && html`<p class="stamp">${resultName(game.mode, card.result)}</p>`}
    </article>
  `;
}

export function WordCount({ words: { count, limit, silent }, children }) {
  const left = limit - count;
  const state = left < 0 ? "over" : left === 0 ? "at-limit" : left <= Math.min(WARN_WITHIN_WORDS, limit / 2) ? "near" : "fine";
  const note = {
    over: `${plural(-left, "word")} over the limit!`,
    "at-limit": silent ? "Silence! The team guesses on." : "No words left!",
    near: `Only ${plural(left, "word")} left!`,
    fine: `${plural(left, "word")} left`,
  }[state];
  return html`
    <section class="panel word-count ${state}" aria-label="Word count" data-testid="words" data-state=${state}>
      <p class="tally"><b data-testid="word-count">${count}</b> / ${limit}</p>
      <p class="note">${note}</p>
      ${children}
    </section>
  `;
}

export function ColourBadge({ colour }) {
  const { name, theme, icon } = COLOURS[colour];
  return html`<p class="badge fill-${colour}" data-testid="colour"><${Icon} name=${icon} /> ${name} cards: ${theme}</p>`;
}

/** With `moved`, the pawns stand where this turn's cards would take them. */
export function Board({ game, moved }) {
  const { path, pawns } = game.board;
  const places = game.teams.map((team, index) => Math.min(path.length, moved ? team.score : pawns[index]));
  const columns = path.length > 27 ? 11 : Math.min(7, path.length + 1);
  const spaces = [...path, "star"].map((colour, index) => {
    const row = Math.floor(index / columns);
    const along = index % columns;
    const onward = index === path.length ? "" : along === columns - 1 ? "down" : row % 2 ? "left" : "right";
    const name = colour === "star" ? "The star" : `${index ? `Space ${index}` : "Start"}, ${COLOURS[colour].name}`;
    return html`
      <li class="fill-${colour} ${onward}" aria-label=${name} title=${name}
        style=${{ gridRow: `${row + 1}`, gridColumn: `${row % 2 ? columns - along : along + 1}` }}>
        <${Icon} name=${COLOURS[colour]?.icon ?? "star"} />
        <span class="pawns">
          ${game.teams.map((team, which) => places[which] === index && html`
            <span class="pawn team-${which}" role="img" aria-label=${team.name} data-testid="pawn-${which}" data-space=${index}>
              <${Icon} name="pawn" /><b>${[...team.name][0]}</b>
            </span>`)}
        </span>
      </li>`;
  });
  return html`
    <section class="panel board" aria-label="Board">
      <ol style=${{ "--columns": columns }}>${spaces}</ol>
      <p class="row">
        ${game.teams.map((team, which) => html`
          <span class="badge team-${which}"><bdi>${team.name}</bdi>${places[which] < path.length ? `${path.length - places[which]} to go` : "on the star!"}</span>`)}
      </p>
    </section>
  `;
}
