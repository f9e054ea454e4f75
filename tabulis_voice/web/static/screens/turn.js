// A turn, as the referee and the clue-giver see it.

import { send } from "../connection.js";
import { Canvas } from "../parts/canvas.js";
import { TurnControls, WordControls } from "../parts/controls.js";
import { Flag } from "../parts/flag.js";
import { Card, LAST_SECONDS, Timer, TurnSoFar, WordCount } from "../parts/pieces.js";
import { play, stopRecording } from "../sounds.js";
import { Button, html, Icon, nameOf, useEffect, useRef } from "../ui.js";
import { giverDoes, ONLY_EYES_CATCH } from "../words.js";

function useTurnSounds({ role, demo, game }) {
  const { phase, seconds_left: left } = game;
  const newestFlag = game.flags?.at(-1)?.id ?? -1;
  const chimedFor = useRef(newestFlag);
  const audible = role === "laptop" && !document.hidden;
  useEffect(() => {
    if (audible && phase === "playing" && left <= LAST_SECONDS) play("tick");
  }, [left]);
  useEffect(() => {
    if (audible && newestFlag > chimedFor.current) play("chime");
    chimedFor.current = Math.max(chimedFor.current, newestFlag);
  }, [newestFlag]);
  useEffect(() => {
    if (phase === "playing" && !demo) stopRecording();
  }, [phase]);
}

function Cover({ icon, title, children }) {
  return html`<div class="cover stack"><${Icon} name=${icon} /><h1>${title}</h1>${children}</div>`;
}

function Stage({ game, role }) {
  const giver = html`<bdi>${nameOf(game, game.clue_giver)}</bdi>`;
  if (game.phase === "look_away") {
    return html`
      <${Cover} icon="away" title="Team, look away!">
        <p>Only ${giver} and the referee may see the card. The clock is stopped.</p>
        <${Button} look="big primary" id="show-card" shortcut="Enter" onClick=${() => send("peek")}>Show the card<//>
      <//>`;
  }
  if (game.phase === "peek") {
    return html`
      <${Card} game=${game} />
      <${Button} look="big primary" icon="pencil" id="start-drawing" shortcut="Enter" onClick=${() => send("resume")}>Hide it and draw<//>`;
  }
  if (game.phase === "paused") {
    return html`
      <${Cover} icon="pause" title="Paused">
        <p>The card is hidden, and nothing is flagged or counted.</p>
        <${Button} look="big primary" icon="play" shortcut="Enter" onClick=${() => send("resume")}>Resume<//>
      <//>`;
  }
  return html`
    ${game.card && html`<${Card} game=${game} />`}
    ${game.mode === "drawing" && html`<${Canvas} key=${game.deal} deal=${game.deal} canDraw=${role !== "referee"} />`}
    ${game.words && html`<${WordCount} words=${game.words}><${WordControls} game=${game} role=${role} /><//>`}
  `;
}

function Flags({ view: { game, hearing, demo } }) {
  // The card in play comes first, and within it the oldest, so the keys do not move under the referee's hand.
  const flags = [...game.flags].sort((a, b) => (b.deal === game.deal) - (a.deal === game.deal));
  const deaf = hearing && !hearing.listening;
  return html`
    <section class="flags" aria-label="Flags">
      <div aria-live="polite">
        ${game.guessed && html`<p class="badge fill-green" data-testid="guessed"><${Icon} name="check" /> Someone said it. Correct?</p>`}
      </div>
      <ul aria-live="assertive">
        ${flags.map((flag, index) => html`<${Flag} key=${flag.id} flag=${flag} hasKeys=${index === 0} canReplay=${!demo} />`)}
      </ul>
      ${flags.length === 0 && html`
        <div class="no-flags muted">
          <p><${Icon} name="flag" /> <b>${deaf ? "Not listening: referee by ear" : "No flags"}</b></p>
          ${ONLY_EYES_CATCH[game.mode].length > 0 && html`
            <div>
              <p><${Icon} name="eye" /> <b>Referee, watch for</b></p>
              <ul>${ONLY_EYES_CATCH[game.mode].map((rule) => html`<li>${rule}</li>`)}</ul>
            </div>`}
        </div>`}
    </section>
  `;
}

function Transcript({ game }) {
  return html`
    <p class="transcript" data-testid="transcript">
      <span>
        ${!game.transcript?.length && html`<span class="muted"><${Icon} name="speech" /> What is heard appears here</span>`}
        ${game.transcript?.map(({ speaker, text }) => html`
          <span class=${speaker === game.clue_giver ? "" : "muted"}>
            <b><bdi>${nameOf(game, speaker) ?? "Someone"}</bdi>:</b> ${text}${" "}
          </span>`)}
      </span>
    </p>
  `;
}

export function Turn({ view, game }) {
  const { role } = view;
  useTurnSounds(view);
  const drawing = game.mode === "drawing";
  return html`
    <main class="turn mode-${game.mode}">
      <section class="status">
        <${Timer} game=${game} />
        <div class="stack">
          <p><b class="giver"><bdi>${nameOf(game, game.clue_giver)}</bdi></b> ${giverDoes(game.mode)}</p>
          <${TurnSoFar} game=${game} />
          ${drawing && role === "laptop" && ["playing", "paused"].includes(game.phase) && html`
            <${Button} look="small" icon="eye" id="look-away" onClick=${() => send("look_away")}>See the card<//>`}
        </div>
      </section>
      <section class="stage"><${Stage} game=${game} role=${role} /></section>
      ${game.flags && html`<${Flags} view=${view} />`}
      ${game.flags && !drawing && html`<${Transcript} game=${game} />`}
      <${TurnControls} view=${view} />
    </main>
  `;
}
