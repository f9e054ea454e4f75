// The strip at the top: scores, the microphone's level, and the dialogs that can be opened at any time.

import { send, useChannel } from "../lib/connection.js";
import { nameOf } from "../lib/game.js";
import { isOn, switchSetting } from "../lib/sounds.js";
import { isOff, Level, MicrophoneDialog } from "./hearing.js";
import { ScreensDialog } from "./more-screens.js";
import { RulesDialog } from "./rules.js";
import { ScreenLanguage } from "./screen-language.js";
import { Button, classes, html, Icon, numeral, t, useState } from "./ui.js";

export const Scores = ({ game }) => html`
  <ul class="scores" aria-label=${t("pages.header.scores")}>
    ${game.teams.map((team, index) => html`
      <li class=${classes(`team-${index}`, index === game.team && game.phase !== "finished" && "up")}>
        <bdi>${team.name}</bdi><b data-testid="score">${numeral(team.score)}</b>
      </li>`)}
  </ul>
`;

function LaptopTools({ view, open }) {
  useChannel("settings");
  const { hearing, game, demo } = view;
  const whyDeaf = hearing.banners.length || isOff(hearing) ? "pages.header.off" : "pages.header.starting";
  const muted = !isOn("sound");
  return html`
    <button type="button" class="small listening" data-testid="microphone" data-listening=${String(hearing.listening)}
      aria-label=${t(hearing.listening ? "pages.header.listening" : "pages.header.not_listening")} title=${t("pages.microphone.title")}
      disabled=${demo} onClick=${() => open(MicrophoneDialog)}>
      <${Icon} name="microphone" />
      ${hearing.listening ? html`<${Level} />` : html`<span>${t(whyDeaf)}</span>`}
    </button>
    <${Button} look="small" icon=${muted ? "muted" : "sound"} shortcut="M" aria-label=${t("pages.header.mute")}
      title=${t("pages.header.mute_hint")} aria-pressed=${String(muted)} onClick=${() => switchSetting("sound", muted)} />
    ${!demo && html`<${Button} look="small" icon="phone" aria-label=${t("pages.header.screens")}
      onClick=${() => open(ScreensDialog)}>${t("pages.header.screens")}<//>`}
    ${game && html`
      <${Button} look="small" icon="house" id="leave" aria-label=${t("pages.header.leave")} title=${t("pages.header.leave_hint")}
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
  const myName = game ? nameOf(game, view.me) : view.my_name;
  const name = html`<b><bdi>${myName}</bdi></b>`;
  const part = game?.benched.includes(view.me) ? "benched" : role;
  const me = part === "table" ? name : t(`pages.header.me.${part}`, { name });
  return html`
    <header class=${classes(game && "in-game")}>
      <div class="brand"><img src="/static/styles/logo.svg" alt="" /><span>Tabulis <b>Voice</b></span></div>
      ${game && html`<${Scores} game=${game} />`}
      <div class="row tools">
        ${myName && html`<span class="me" data-testid="me">${me}</span>`}
        ${(game || view.preferences) && html`
          <${Button} look="small" icon="book" aria-label=${t("pages.header.rules")} onClick=${() => open(RulesDialog)}>${t("pages.header.rules")}<//>`}
        ${game?.phase !== "playing" && html`<${ScreenLanguage} />`}
        ${role === "laptop" && html`<${LaptopTools} view=${view} open=${open} />`}
      </div>
      ${dialog && html`<${dialog.Content} view=${view} onClose=${() => setDialog(null)} />`}
    </header>
  `;
}
