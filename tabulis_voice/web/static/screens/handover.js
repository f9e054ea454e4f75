// Before each turn: who gives the clues, who referees, and who sits where.

import { send } from "../lib/connection.js";
import { nameOf, playersOf, referees, teamOf } from "../lib/game.js";
import { Board, ColourBadge } from "../parts/board.js";
import { BoxRules } from "../parts/box.js";
import { UndoButton } from "../parts/controls.js";
import { AlikeVoices, isOff, recordingOf, RollCall, VoiceSample } from "../parts/hearing.js";
import { TeamMarker } from "../parts/team-marker.js";
import { Button, classes, html, Icon, signed, t, useState } from "../parts/ui.js";
import { Changes } from "./changes.js";

const CROWD = 10;

function roundLine(game) {
  const tied = game.tie_break.map((team) => game.teams[team].name);
  const against = (one, other) => t("pages.handover.against", { one, other });
  if (tied.length) return t("pages.handover.tie_break", { teams: tied.reduce(against) });
  if (game.together) return t("host.together.turn", { round: game.round, rounds: game.rounds });
  if (game.board) return t("pages.handover.round_on_board", { round: game.round });
  if (game.ending === "fixed_rounds") return t("host.handover.round_of", { round: game.round, rounds: game.rounds });
  if (game.ending === "everyone") return t("host.handover.until_everyone", { round: game.round, count: game.yet_to_give_clues });
  if (game.last_round) return t("pages.handover.last_round");
  return t("pages.handover.round", { round: game.round, count: game.target });
}

function rolesLine({ together, ruleset: { draws } }, names) {
  if (together) return t(draws ? "host.together.draws" : "host.together.gives_clues", names);
  return t(draws ? "pages.handover.who_draws" : "pages.handover.who_gives_clues", names);
}

/** What a screen that did not make the change has to be told. */
function News({ game }) {
  const corrected = ({ team, points }) => t("host.handover.corrected", { team: game.teams[team].name, points: signed(points) });
  const { colour, icon } = game.ruleset;
  return html`
    ${game.new_terms && html`
      <p class="badge fill-${colour}" data-testid="terms">
        <${Icon} name=${icon} /> ${t("host.handover.terms", { mode: t(`modes.${game.mode}.name`), seconds: game.seconds })}
      </p>`}
    ${(game.round === 1 || game.new_terms) && html`<p class="goal">${t(`modes.${game.mode}.goal`)}</p>`}
    ${game.corrections.map((correction) => html`<p class="goal" data-testid="corrected">${corrected(correction)}</p>`)}
    ${game.to_beat !== null && html`<p class="badge fill-yellow" data-testid="best"><${Icon} name="trophy" /> ${t("host.together.best", { score: game.to_beat })}</p>`}
  `;
}

function Seat({ game, field, candidates, canChange }) {
  const label = t(`pages.handover.seats.${field}`);
  const choose = (event) =>
    send("choose_roles", { turn: game.turn, clue_giver: game.clue_giver, referee: game.referee, [field]: event.target.value });
  return html`
    <div class="seat team-${teamOf(game, game[field])}">
      <small>${label}</small>
      ${canChange
        ? html`
          <select aria-label=${label} value=${game[field]} onChange=${choose}>
            ${candidates.map((id) => html`<option key=${id} value=${id}>${nameOf(game, id)}</option>`)}
          </select>`
        : html`<b><bdi>${nameOf(game, game[field])}</bdi></b>`}
    </div>
  `;
}

function Seating({ game, canChange }) {
  const badges = (players) => players.map(({ id, name }) => html`<bdi class="badge team-${teamOf(game, id)}">${name}</bdi>`);
  const benched = playersOf(game).filter(({ id }) => game.benched.includes(id));
  const others = playersOf(game).filter(({ id }) => ![game.clue_giver, game.referee, ...game.benched].includes(id));
  const guessers = others.filter(({ id }) => teamOf(game, id) === game.team);
  const watchers = others.filter(({ id }) => teamOf(game, id) !== game.team);
  return html`
    <section class=${classes("panel seating stack", playersOf(game).length > CROWD && "crowded")} aria-label=${t("pages.handover.seating")}>
      <h2>${t(game.ruleset.draws ? "pages.handover.beside_screen" : "pages.handover.behind_lid")}</h2>
      <p class="row">${badges(guessers)}</p>
      <svg class="laptop" viewBox="0 0 240 62" aria-hidden="true">
        <path class="tabletop" d="M30 20h180l26 38H4z" />
        <path d="M91 3h58v35H91zM91 38h58l9 13H82z" />
        <path class="glow" d="M97 9h46v23H97z" />
      </svg>
      <h2>${t(game.board ? "pages.handover.at_screen_together" : "pages.handover.at_screen")}</h2>
      <div class="row">
        <${Seat} game=${game} field="clue_giver" candidates=${game.clue_givers} canChange=${canChange} />
        ${!game.together && html`<${Seat} game=${game} field="referee" candidates=${game.referees} canChange=${canChange} />`}
      </div>
      ${!game.board && watchers.length > 0 && html`<p class="row muted">${t("pages.handover.watching", { players: badges(watchers) })}</p>`}
      ${benched.length > 0 && html`<p class="row muted" data-testid="benched">${t("host.handover.benched", { players: badges(benched) })}</p>`}
    </section>
  `;
}

/** While the sample is being read nothing answers to Enter, so a second stroke cannot skip it. */
function VoiceRequest({ hearing, giver, line }) {
  const recording = recordingOf(hearing, giver);
  const name = html`<bdi>${giver.name}</bdi>`;
  if (recording && !recording.done) {
    return html`<div key="reading" class="panel" data-testid="voice-request"><${VoiceSample} hearing=${hearing} player=${giver} line=${line} /></div>`;
  }
  return html`
    <div key="asking" class="stack voice-request" data-testid="voice-request">
      <p>${t(hearing ? "pages.handover.read_first" : "pages.handover.read_at_laptop", { name })}</p>
      ${recording?.problem && html`<p class="error" role="alert">${recording.problem}</p>`}
      ${hearing && html`
        <${Button} look="big primary" icon="microphone" id="record" shortcut="Enter"
          onClick=${() => send("record_voice", { player: giver.id })}>${t("pages.handover.record")}<//>`}
    </div>
  `;
}

function StartTurn({ game }) {
  const start = { id: "start-turn", onClick: () => send("count_down", { turn: game.turn }) };
  if (!game.needs_sample) {
    return html`<${Button} ...${start} look="big primary" icon="play" shortcut="Enter">${t("pages.handover.start")}<//>`;
  }
  return html`
    <div class="row start-unrecorded">
      <${Button} ...${start}>${t("pages.handover.start_unrecorded")}<//>
      <p class="muted">${t(game.ruleset.draws ? "pages.handover.not_learnt" : "pages.handover.learnt_from_clues")}</p>
    </div>
  `;
}

export function Handover({ view, game }) {
  const { role, hearing } = view;
  const [rollCall, setRollCall] = useState(false);
  const players = playersOf(game);
  const giver = players.find((player) => player.id === game.clue_giver);
  const names = {
    team: html`<${TeamMarker} game=${game} team=${game.team} id="team-up" />`,
    giver: html`<b><bdi data-testid="clue-giver">${giver.name}</bdi></b>`,
    referee: html`<b><bdi data-testid="referee">${nameOf(game, game.referee)}</bdi></b>`,
  };
  return html`
    <main class="handover">
      <section class="stack call">
        <p class="muted" data-testid="round">${roundLine(game)}</p>
        <h1>${t("pages.handover.team_up", names)}</h1>
        <p class="who">${rolesLine(game, names)}</p>
        <${News} game=${game} />
        ${game.board && html`<${ColourBadge} colour=${game.pool} themed=${game.themed} />`}
        ${game.pool === "easy" && html`<p class="badge fill-yellow"><${Icon} name="star" /> ${t("pages.handover.easier")}</p>`}
        ${hearing && !rollCall && html`<${AlikeVoices} hearing=${hearing} players=${game.teams[game.team].players} />`}
        ${game.needs_sample && !rollCall && html`<${VoiceRequest} hearing=${hearing} giver=${giver} line=${players.indexOf(giver)} />`}
        ${role !== "table" && html`<${StartTurn} game=${game} />`}
        <div class="row">
          ${referees(role, game) && (game.can_undo || game.can_redo) && html`<${UndoButton} game=${game}>${t(game.undoes ? `host.undo.${game.undoes}` : "pages.common.back_to_review")}<//>`}
          ${hearing && !isOff(hearing) && html`<${Button} icon="microphone" onClick=${() => setRollCall(true)}>${t("pages.roll_call.title")}<//>`}
        </div>
      </section>
      <div class="stack">
        ${game.board && html`<${Board} game=${game} />`}
        <${Seating} game=${game} canChange=${referees(role, game)} />
        ${game.boxed && game.round === 1 && hearing?.listening && html`<${BoxRules} mode=${game.mode} off=${game.rules_off} />`}
        ${view.terms && html`<${Changes} view=${view} />`}
      </div>
      ${rollCall && html`<${RollCall} view=${view} players=${players} onClose=${() => setRollCall(false)} />`}
    </main>
  `;
}
