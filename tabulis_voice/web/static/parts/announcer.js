// What a screen reader is told during a turn. The timer and the count change too often to be read at every change.

import { resultName } from "../lib/game.js";
import { flagHeading } from "./flag.js";
import { html, signed, t, useLayoutEffect, useRef, useState } from "./ui.js";

const SECONDS_TOLD = [30, 10, 5];
const WORDS_TOLD_EVERY = 5;
const KEPT = 4;

/** The microphone may count several words at once, so this names a band and not a number. */
const bandOf = ({ count, limit }) => (limit - count > WORDS_TOLD_EVERY ? Math.ceil((limit - count) / WORDS_TOLD_EVERY) * WORDS_TOLD_EVERY : limit - count);

function* newsBetween(before, game) {
  const points = signed(game.turn_points);
  if (game.countdown && game.countdown !== before.countdown) yield t("pages.announce.countdown", { count: game.countdown });
  if (game.results.length > before.results.length) yield t("pages.announce.result", { result: resultName(game, game.results.at(-1)), points });
  else if (game.turn_points !== before.turn_points) yield t("pages.announce.points", { points });
  if (game.phase === "review" && before.phase !== "review") yield t("pages.announce.turn_over", { points });
  if (game.phase === "paused" && before.phase === "playing") yield t("pages.announce.paused");
  if (game.phase !== "playing" || before.phase !== "playing") return;
  if (SECONDS_TOLD.some((mark) => game.seconds_left <= mark && mark < before.seconds_left)) {
    yield t("pages.announce.seconds", { count: game.seconds_left });
  }
  if (game.words && game.deal === before.deal && bandOf(game.words) !== bandOf(before.words)) {
    yield t("pages.announce.words", { count: game.words.count, limit: game.words.limit });
  }
}

function flagsBetween(before, game) {
  const raised = (game.flags ?? []).filter(({ id }) => !before.flags?.some((flag) => flag.id === id));
  // The review keeps some cards secret, and lists its flags itself.
  const told = game.phase === "review" ? [] : raised;
  return told.map((flag) => t("pages.announce.flag", { heard: flagHeading(flag), reason: flag.reason ?? t("pages.flag.hidden_reason") }));
}

/** Each sentence is a new element, so that one is read even if it is the same as the last. */
function Region({ game, between, urgency }) {
  const seen = useRef({ game, count: 0 }).current;
  const [sentences, setSentences] = useState([]);
  useLayoutEffect(() => {
    const sameTurn = game && seen.game?.turn === game.turn;
    const news = sameTurn ? [...between(seen.game, game)].map((text) => ({ text, key: seen.count++ })) : [];
    seen.game = game;
    if (news.length || !sameTurn) setSentences((earlier) => (sameTurn ? [...earlier, ...news].slice(-KEPT) : []));
  }, [game]);
  return html`
    <div class="visually-hidden" aria-live=${urgency} data-testid="announced-${urgency}">
      ${sentences.map(({ text, key }) => html`<p key=${key}>${text}</p>`)}
    </div>
  `;
}

export const Announcer = ({ game }) => html`
  <${Region} game=${game} between=${flagsBetween} urgency="assertive" />
  <${Region} game=${game} between=${newsBetween} urgency="polite" />
`;
