// The 3-2-1 before a turn, on every screen.

import { send } from "../lib/connection.js";
import { giverLine, nameOf } from "../lib/game.js";
import { Button, html, t } from "../parts/ui.js";

export const Countdown = ({ view: { role }, game }) => html`
  <main class="message stack countdown team-${game.team}">
    <h1>${t("pages.countdown.title")}</h1>
    <b key=${game.countdown} class="number" data-testid="countdown">${game.countdown}</b>
    <p>${giverLine(game, html`<b><bdi>${nameOf(game, game.clue_giver)}</bdi></b>`)}</p>
    ${role !== "table" && html`
      <${Button} icon="pause" id="not-yet" shortcut="Space" onClick=${() => send("pause")}>${t("pages.countdown.not_yet")}<//>`}
  </main>
`;
