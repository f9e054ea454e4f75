// Picks the screen for this page's role and the game's phase.

import { render } from "./vendor/preact.js";
import { connect, useChannel } from "./connection.js";
import { listenForKeys } from "./keys.js";
import { Banners, Toast } from "./parts/banners.js";
import { Header } from "./parts/header.js";
import { DemoIntro } from "./screens/demo.js";
import { Finish } from "./screens/finish.js";
import { Handover } from "./screens/handover.js";
import { Review } from "./screens/review.js";
import { Setup } from "./screens/setup.js";
import { Message, Table } from "./screens/table.js";
import { Turn } from "./screens/turn.js";
import { listenForSounds } from "./sounds.js";
import { html, useLayoutEffect } from "./ui.js";

const SHUT_OUT = {
  no_entry: ["This screen is not in the game", "Press Screens on the laptop and scan your own code."],
  replaced: ["The game is open in too many tabs", "Carry on in the newest one, or reload this one."],
};

function screenFor({ game, role, demo }) {
  if (!game) return role !== "laptop" ? Table : demo ? DemoIntro : Setup;
  if (game.phase === "handover") return Handover;
  if (game.phase === "finished") return Finish;
  if (game.review) return Review;
  return role === "table" || game.phase === "review" ? Table : Turn;
}

function App() {
  const view = useChannel("view");
  const link = useChannel("link");
  const Screen = view && screenFor(view);
  useLayoutEffect(() => {
    window.scrollTo(0, 0);
  }, [Screen]);
  if (SHUT_OUT[link]) return html`<${Message} title=${SHUT_OUT[link][0]}>${SHUT_OUT[link][1]}<//>`;
  if (!view) return html`<${Message} title="Tabulis Voice">Looking for the game…<//>`;
  return html`
    <div class="frame" data-phase=${view.game?.phase ?? "setup"} data-role=${view.role} data-link=${link}>
      <${Header} view=${view} />
      <${Banners} view=${view} link=${link} />
      <${Screen} view=${view} game=${view.game} />
      <${Toast} />
    </div>
  `;
}

listenForKeys();
listenForSounds();
render(html`<${App} />`, document.getElementById("app"));
connect();
