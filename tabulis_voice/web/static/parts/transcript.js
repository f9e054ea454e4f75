// The latest lines heard. A press on one says that it was the clue-giver's, or that it was not.

import { send } from "../lib/connection.js";
import { nameOf } from "../lib/game.js";
import { classes, html, Icon, t, useRef } from "./ui.js";

const PLACES = 3;

const keyOf = (line) => `${line.deal}/${line.line}`;

/** A line never moves: a new one takes the place of the oldest, unless that place is `held`. Empty is -1. */
function arrange(keysBefore, keys, held) {
  const places = keysBefore.map((key) => keys.indexOf(key));
  for (let line = Math.max(0, keys.length - PLACES); line < keys.length; line++) {
    const oldest = Math.min(...places.filter((other, place) => other < 0 || !held.includes(place)));
    if (!places.includes(line) && oldest < line) places[places.indexOf(oldest)] = line;
  }
  return places;
}

function Line({ game, line, isNewest, hold }) {
  const byGiver = line.speaker === game.clue_giver;
  const speaker = nameOf(game, line.speaker) ?? t("pages.transcript.someone");
  const action = t(byGiver ? "pages.transcript.not_giver" : "pages.transcript.is_giver");
  return html`
    <button type="button" class=${classes(!byGiver && "muted", isNewest && "newest")} data-testid="line" title=${action}
      aria-label=${t("pages.transcript.line", { action, speaker, words: line.text })} data-about="${keyOf(line)} ${byGiver}"
      onClick=${() => send("attribute_line", { line: line.line, by_giver: !byGiver })}
      onPointerEnter=${() => hold("pointer", true)} onPointerLeave=${() => hold("pointer", false)}
      onFocus=${() => hold("focus", true)} onBlur=${() => hold("focus", false)}>
      <b><bdi>${speaker}</bdi>:</b> <span><span>${line.text}${" "}</span></span>
    </button>
  `;
}

export function Transcript({ game }) {
  const lines = game.transcript ?? [];
  const keys = lines.map(keyOf);
  const shown = useRef(Array(PLACES).fill(null));
  const held = useRef({});
  const places = arrange(shown.current, keys, Object.values(held.current));
  shown.current = places.map((line) => keys[line]);
  return html`
    <div class="transcript" role="group" aria-label=${t("pages.transcript.title")} data-testid="transcript">
      ${lines.length === 0
        ? html`<p class="muted"><${Icon} name="speech" /> ${t("pages.transcript.nothing_heard")}</p>`
        : places.map((line, place) => line < 0 ? html`<span key=${place} />` : html`
          <${Line} key=${place} game=${game} line=${lines[line]} isNewest=${line === lines.length - 1}
            hold=${(by, holds) => (held.current[by] = holds ? place : null)} />`)}
    </div>
  `;
}
