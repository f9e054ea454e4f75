// The strip at the top: scores, the microphone's level, and the dialogs that can be opened at any time.

import { send, useChannel } from "../connection.js";
import { isOn, switchSetting } from "../sounds.js";
import { Button, classes, html, Icon, minus, nameOf, useState } from "../ui.js";
import { Level, MicrophoneDialog } from "./hearing.js";
import { RulesDialog } from "./rules.js";
import { ScreensDialog } from "./screens.js";

const ROLE_NAMES = { referee: "referee", clue_giver: "clue-giver" };

export function Scores({ game }) {
  return html`
    <ul class="scores" aria-label="Scores">
      ${game.teams.map((team, index) => html`
        <li class=${classes(`team-${index}`, index === game.team && game.phase !== "finished" && "up")}>
          <bdi>${team.name}</bdi><b data-testid="score">${minus(team.score)}</b>
        </li>`)}
    </ul>
  `;
}

function LaptopTools({ view, open }) {
  useChannel("settings");
  const { hearing, game, demo } = view;
  const muted = !isOn("sound");
  return html`
    <button type="button" class="small listening" data-testid="microphone" data-listening=${String(hearing.listening)}
      aria-label="Microphone: ${hearing.listening ? "listening" : "not listening"}" title="Microphone"
      disabled=${demo} onClick=${() => open(MicrophoneDialog)}>
      <${Icon} name="microphone" />
      ${hearing.listening ? html`<${Level} />` : html`<span>${hearing.banners.length ? "Off" : "Starting…"}</span>`}
    </button>
    <${Button} look="small" icon=${muted ? "muted" : "sound"} shortcut="M" aria-label="Mute" title="Mute (M)"
      aria-pressed=${String(muted)} onClick=${() => switchSetting("sound", muted)} />
    ${!demo && html`<${Button} look="small" icon="phone" onClick=${() => open(ScreensDialog)}>Screens<//>`}
    ${game && html`
      <${Button} look="small" icon="house" id="leave" aria-label="Leave the game" title="Leave. The game is kept."
        onClick=${() => send("leave_game")} />`}
  `;
}

export function Header({ view }) {
  const { game, role } = view;
  const [dialog, setDialog] = useState(null);
  const open = (Content) => {
    if (game?.phase === "playing" && role !== "table" && !view.demo) send("pause");
    setDialog({ Content });
  };
  const myName = game && nameOf(game, view.me);
  return html`
    <header class=${classes(game && "in-game")}>
      <div class="brand"><img src="/static/logo.svg" alt="" /><span>Tabulis <b>Voice</b></span></div>
      ${game && html`<${Scores} game=${game} />`}
      <div class="row tools">
        ${myName && html`<span data-testid="me"><b><bdi>${myName}</bdi></b>${ROLE_NAMES[role] && `, ${ROLE_NAMES[role]}`}</span>`}
        ${(game || view.preferences) && html`<${Button} look="small" icon="book" onClick=${() => open(RulesDialog)}>Rules<//>`}
        ${role === "laptop" && html`<${LaptopTools} view=${view} open=${open} />`}
      </div>
      ${dialog && html`<${dialog.Content} view=${view} onClose=${() => setDialog(null)} />`}
    </header>
  `;
}
