// A turn, as the referee and the clue-giver see it.

import { send } from "../lib/connection.js";
import { giverLine, nameOf } from "../lib/game.js";
import { play, stopRecording } from "../lib/sounds.js";
import { BoxCard, BoxRules } from "../parts/box.js";
import { Canvas } from "../parts/canvas.js";
import { Card } from "../parts/card.js";
import { TurnControls, undo, WordControls } from "../parts/controls.js";
import { Flag } from "../parts/flag.js";
import { LAST_SECONDS, stateOfCount, Timer, TurnSoFar, WordCount } from "../parts/progress.js";
import { WatchList } from "../parts/rules.js";
import { Transcript } from "../parts/transcript.js";
import { Button, classes, html, Icon, t, useEffect, useRef } from "../parts/ui.js";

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
  const words = game.words && stateOfCount(game.words);
  useEffect(() => {
    if (audible && phase === "playing" && (words === "near" || words === "at-limit")) play("last_words");
  }, [words]);
  useEffect(() => {
    if (phase === "playing" && !demo) stopRecording();
  }, [phase]);
}

const Cover = ({ icon, title, children }) =>
  html`<div class="cover stack"><${Icon} name=${icon} /><h1>${title}</h1>${children}</div>`;

function Stage({ game, role }) {
  const giver = html`<bdi>${nameOf(game, game.clue_giver)}</bdi>`;
  if (game.phase === "look_away") {
    return html`
      <${Cover} icon="away" title=${t("pages.common.look_away")}>
        <p>${t("pages.turn.who_may_look", { giver })}</p>
        <${Button} look="big primary" id="show-card" shortcut="Enter" onClick=${() => send("peek")}>${t("pages.turn.show_card")}<//>
      <//>`;
  }
  if (game.phase === "peek") {
    return html`
      <${Card} game=${game} />
      <${Button} look="big primary" icon="pencil" id="start-drawing" shortcut="Enter"
        onClick=${() => send("resume")}>${t("pages.turn.hide_card")}<//>`;
  }
  if (game.phase === "paused") {
    return html`
      <${Cover} icon="pause" title=${t("pages.common.paused")}>
        <p>${t("pages.turn.while_paused")}</p>
        <${Button} look="big primary" icon="play" shortcut="Enter" onClick=${() => send("resume")}>${t("pages.controls.resume")}<//>
      <//>`;
  }
  return html`
    ${game.card && html`<${game.boxed ? BoxCard : Card} game=${game} />`}
    ${game.ruleset.draws && html`<${Canvas} key=${game.deal} game=${game} canDraw=${role !== "referee"} />`}
    ${game.words && html`<${WordCount} words=${game.words}><${WordControls} game=${game} role=${role} /><//>`}
  `;
}

const Guessed = ({ game }) => html`
  <p class="badge guessed fill-green" data-testid="guessed">
    <span>${t("pages.common.guessed")}</span>
    <${Button} look="small" id="reject-guess" aria-label=${t("pages.turn.reject_guess_hint")} title=${t("pages.turn.reject_guess_hint")}
      onClick=${() => send("reject_guess", { deal: game.deal })}>${t("pages.turn.reject_guess")}<//>
  </p>
`;

const ScoredByEar = ({ game }) => html`
  <div key=${game.revision} class="scored" data-testid="scored-by-ear">
    <p><${Icon} name="microphone" /> <b>${t("pages.turn.scored_by_ear")}</b></p>
    <${Button} look="big" icon="undo" id="undo-scored" onClick=${() => undo(game)}>${t("pages.common.undo")}<//>
  </div>
`;

function GiverUnheard({ game }) {
  const giver = html`<bdi>${nameOf(game, game.clue_giver)}</bdi>`;
  return html`
    <div class="unheard" role="alert" data-testid="giver-unheard">
      <p><${Icon} name="warning" /> <b>${t("pages.turn.unheard", { giver })}</b></p>
      <p>${t("pages.turn.unheard_remedy", { giver })}</p>
    </div>
  `;
}

function Flags({ view: { game, demo } }) {
  // The card in play comes first, and within it the oldest, so the keys do not move under the referee's hand.
  const flags = [...game.flags].sort((a, b) => (b.deal === game.deal) - (a.deal === game.deal));
  const deaf = !game.listening;
  return html`
    <section class="flags" aria-label=${t("pages.turn.flags")}>
      <div aria-live="polite">
        ${game.guessed && html`<${Guessed} game=${game} />`}
      </div>
      <ul>
        ${flags.map((flag, index) => html`<${Flag} key=${flag.id} flag=${flag} hasKeys=${index === 0} canReplay=${!demo} />`)}
      </ul>
      ${game.scored_by_ear && html`<${ScoredByEar} game=${game} />`}
      ${game.giver_unheard && html`<${GiverUnheard} game=${game} />`}
      ${flags.length === 0 && !game.giver_unheard && html`
        <div class=${classes("no-flags muted", deaf && "deaf")} data-testid="no-flags">
          <p><${Icon} name="flag" /> <b>${t(deaf ? "pages.turn.not_listening" : "pages.turn.no_flags")}</b></p>
          ${game.boxed && !deaf && html`<${BoxRules} mode=${game.mode} off=${game.rules_off} />`}
          ${!game.boxed && game.ruleset.referee_watches.length > 0 && html`
            <div>
              <p><${Icon} name="eye" /> <b>${t("pages.turn.watch_for")}</b></p>
              <${WatchList} ruleset=${game.ruleset} />
            </div>`}
        </div>`}
    </section>
  `;
}

export function Turn({ view, game }) {
  const { role } = view;
  useTurnSounds(view);
  const { draws } = game.ruleset;
  return html`
    <main class=${classes("turn", draws && "draws", game.board && "on-board")}>
      <section class="status">
        <${Timer} game=${game} />
        <div class="stack">
          <p>${giverLine(game, html`<b class="giver"><bdi>${nameOf(game, game.clue_giver)}</bdi></b>`)}</p>
          <${TurnSoFar} game=${game} />
          ${draws && !game.boxed && role === "laptop" && ["playing", "paused"].includes(game.phase) && html`
            <${Button} look="small" icon="eye" id="look-away" onClick=${() => send("look_away")}>${t("pages.turn.see_card")}<//>`}
        </div>
      </section>
      <section class="stage"><${Stage} game=${game} role=${role} /></section>
      ${game.flags && html`<${Flags} view=${view} />`}
      ${game.flags && !draws && html`<${Transcript} game=${game} />`}
      <${TurnControls} view=${view} />
    </main>
  `;
}
