// Setting up a game. Every change goes to the server at once, which remembers it.

import { send } from "../connection.js";
import { RollCall } from "../parts/hearing.js";
import { Scores } from "../parts/header.js";
import { Button, Chip, html, Icon, plural, useEffect, useRef, useState } from "../ui.js";
import { MODES } from "../words.js";
import { Cards } from "./setup-cards.js";
import { Options } from "./setup-options.js";
import { namedPlayers, Teams } from "./setup-teams.js";

const ECHO_MS = 1500;

/** The server's copy wins, except just after an edit, when it may be the echo of an older keystroke. */
function useDraft(fromServer) {
  const [draft, setDraft] = useState(fromServer);
  const editedAt = useRef(-Infinity);
  useEffect(() => {
    if (performance.now() - editedAt.current > ECHO_MS) setDraft(fromServer);
  }, [JSON.stringify(fromServer)]);
  const edit = (change) => {
    const preferences = structuredClone(draft);
    change(preferences, preferences.by_mode[preferences.mode]);
    editedAt.current = performance.now();
    setDraft(preferences);
    send("set_preferences", { preferences });
  };
  const clearPlayers = () => {
    editedAt.current = -Infinity;
    send("clear_players");
  };
  return { draft, edit, clearPlayers };
}

function SavedGame({ save, title }) {
  const [sure, setSure] = useState(false);
  const when = new Date(save.saved_at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`
    <section class="panel row saved" data-testid="saved-game">
      <div>
        <h2>${save.finished ? "Your last game" : title}</h2>
        <p class="muted">${MODES[save.mode].name}, ${when}</p>
      </div>
      <${Scores} game=${save} />
      <${Button} look="good" icon="play" id="resume-game" onClick=${() => send("resume_game", { name: save.name })}>
        ${save.finished ? "See the result" : "Resume"}
      <//>
      <${Button} look=${sure ? "danger" : "quiet"} id="discard-game"
        onClick=${() => (sure ? send("discard_game", { name: save.name }) : setSure(true))}>${sure ? "Really discard?" : "Discard"}<//>
    </section>
  `;
}

/** The older ones are folded away, so that they do not push the setup off the screen. */
function SavedGames({ saves: [newest, ...older] }) {
  return html`
    <div class="saves stack">
      <${SavedGame} key=${newest.name} save=${newest} title="Carry on where you left off?" />
      ${older.length > 0 && html`
        <details>
          <summary>${plural(older.length, "older game")}</summary>
          <div class="stack">${older.map((save) => html`<${SavedGame} key=${save.name} save=${save} title="Not finished" />`)}</div>
        </details>`}
    </div>
  `;
}

export function Setup({ view }) {
  const { draft, edit, clearPlayers } = useDraft(view.preferences);
  const [rollCall, setRollCall] = useState(false);
  const players = namedPlayers(draft.teams);
  const known = players.filter((player) => view.hearing.voices.includes(player.id)).length;
  const start = () => {
    send("set_preferences", { preferences: draft });
    send("start_game");
  };
  return html`
    <main class="setup">
      <h1 class="visually-hidden">Set up a game</h1>
      ${view.saves.length > 0 && html`<${SavedGames} saves=${view.saves} />`}
      <div class="modes" role="radiogroup" aria-label="Game">
        ${Object.entries(MODES).map(([mode, { name, icon, tagline }]) => html`
          <${Chip} group="mode" look="mode mode-${mode}" checked=${draft.mode === mode} onChange=${() => edit((all) => (all.mode = mode))}>
            <${Icon} name=${icon} /><b>${name}</b><small>${tagline}</small>
          <//>`)}
      </div>
      <${Teams} draft=${draft} edit=${edit} voices=${view.hearing.voices} onClear=${clearPlayers} />
      <${Options} draft=${draft} edit=${edit} />
      <${Cards} draft=${draft} edit=${edit} />
      <footer class="row dock">
        <${Button} icon="microphone" id="roll-call" onClick=${() => setRollCall(true)}>Roll call<//>
        <p class="muted">${known ? `${known} of ${players.length} voices known` : "Optional: teach the laptop your voices"}</p>
        <${Button} look="big primary" icon="play" id="start-game" shortcut="Enter" onClick=${start}>Start<//>
      </footer>
      ${rollCall && html`<${RollCall} hearing=${view.hearing} players=${players} onClose=${() => setRollCall(false)} />`}
    </main>
  `;
}
