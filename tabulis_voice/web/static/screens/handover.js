// Before each turn: who gives the clues, who referees, and who sits where.

import { send } from "../connection.js";
import { referees, UndoButton } from "../parts/controls.js";
import { AlikeVoices, RollCall, VoiceSample } from "../parts/hearing.js";
import { Board, ColourBadge } from "../parts/pieces.js";
import { Button, html, Icon, nameOf, playersOf, plural, teamOf, useState } from "../ui.js";
import { giverDoes, MODES } from "../words.js";

function roundLine(game) {
  if (game.tie_break.length) return `Tie-break: ${game.tie_break.map((team) => game.teams[team].name).join(" against ")}`;
  if (game.last_round) return "Last round! The target has been reached";
  return `Round ${game.round} · ${game.board ? "race to the star" : `playing to ${plural(game.target, "point")}`}`;
}

function Seat({ game, field, label, candidates, canChange }) {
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
  const drawing = game.mode === "drawing";
  const guessers = game.teams[game.team].players.filter((player) => player.id !== game.clue_giver);
  const watchers = playersOf(game).filter(({ id }) => teamOf(game, id) !== game.team && id !== game.referee);
  return html`
    <section class="panel seating stack" aria-label="Who sits where">
      <h2>${drawing ? "Beside the screen, watching" : "Behind the lid, guessing"}</h2>
      <p class="row">${guessers.map((player) => html`<bdi class="badge team-${game.team}">${player.name}</bdi>`)}</p>
      <svg class="laptop" viewBox="0 0 240 62" aria-hidden="true">
        <path class="tabletop" d="M30 20h180l26 38H4z" />
        <path d="M91 3h58v35H91zM91 38h58l9 13H82z" />
        <path class="glow" d="M97 9h46v23H97z" />
      </svg>
      <h2>At the screen${game.board ? ", with the other team" : ""}</h2>
      <div class="row">
        <${Seat} game=${game} field="clue_giver" label="Clue-giver" candidates=${game.clue_givers} canChange=${canChange} />
        <${Seat} game=${game} field="referee" label="Referee" candidates=${game.referees} canChange=${canChange} />
      </div>
      ${!game.board && html`
        <p class="row muted">Watching, and not guessing:${watchers.map(({ id, name }) => html`<bdi class="badge team-${teamOf(game, id)}">${name}</bdi>`)}</p>`}
    </section>
  `;
}

export function Handover({ view: { role, hearing }, game }) {
  const [rollCall, setRollCall] = useState(false);
  const players = playersOf(game);
  const giver = players.find((player) => player.id === game.clue_giver);
  const needsVoice = hearing?.listening && !hearing.voices.includes(giver.id);
  return html`
    <main class="handover">
      <section class="stack call">
        <p class="muted" data-testid="round">${roundLine(game)}</p>
        <h1><bdi class="marker team-${game.team}" data-testid="team-up">${game.teams[game.team].name}</bdi> ${"are up!"}</h1>
        <p class="who">
          <b><bdi data-testid="clue-giver">${giver.name}</bdi></b> ${`${giverDoes(game.mode)}, `}
          <b><bdi data-testid="referee">${nameOf(game, game.referee)}</bdi></b> referees.
        </p>
        ${game.round === 1 && html`<p class="goal">${MODES[game.mode].goal}</p>`}
        ${game.board && html`<${ColourBadge} colour=${game.pool} />`}
        ${game.pool === "easy" && html`<p class="badge fill-star"><${Icon} name="star" /> Easier cards this turn</p>`}
        ${needsVoice && !rollCall && html`
          <div class="panel stack" data-testid="voice-request">
            <p>Read one line aloud first, so that only your words are flagged.</p>
            <${VoiceSample} hearing=${hearing} player=${giver} line=${players.indexOf(giver)} />
          </div>`}
        ${hearing && !rollCall && html`<${AlikeVoices} hearing=${hearing} players=${game.teams[game.team].players} />`}
        ${role !== "table" && html`
          <${Button} look="big primary" icon="play" id="start-turn" shortcut="Enter" onClick=${() => send("start_turn", { turn: game.turn })}>
            ${needsVoice ? "Start without recording" : "Start the turn"}
          <//>`}
        <div class="row">
          ${referees(role) && game.can_undo && html`<${UndoButton} game=${game}>Back to the review<//>`}
          ${hearing && html`<${Button} icon="microphone" onClick=${() => setRollCall(true)}>Roll call<//>`}
        </div>
      </section>
      <div class="stack">
        ${game.board && html`<${Board} game=${game} />`}
        <${Seating} game=${game} canChange=${referees(role)} />
      </div>
      ${rollCall && html`<${RollCall} hearing=${hearing} players=${players} onClose=${() => setRollCall(false)} />`}
    </main>
  `;
}
