// Picks the screen for this page's role and the game's phase.

import { connect, isShutOut, useChannel } from "./lib/connection.js";
import { listenForKeys } from "./lib/keys.js";
import { useBrowserMicrophone } from "./lib/microphone.js";
import { listenForSounds } from "./lib/sounds.js";
import { Announcer } from "./parts/announcer.js";
import { Banners, Toast } from "./parts/banners.js";
import { Header } from "./parts/header.js";
import { html, Message, t, useLayoutEffect } from "./parts/ui.js";
import { Countdown } from "./screens/countdown.js";
import { DemoIntro } from "./screens/demo.js";
import { Finish } from "./screens/finish.js";
import { Handover } from "./screens/handover.js";
import { Review } from "./screens/review.js";
import { Setup } from "./screens/setup.js";
import { Table } from "./screens/table.js";
import { Turn } from "./screens/turn.js";
import { render } from "./vendor/preact.js";

function screenFor({ game, role, demo }) {
  if (!game) return role !== "laptop" ? Table : demo ? DemoIntro : Setup;
  if (game.countdown) return Countdown;
  if (game.phase === "handover") return Handover;
  if (game.phase === "finished") return Finish;
  if (game.review) return Review;
  return role === "table" || game.phase === "review" ? Table : Turn;
}

function App() {
  const view = useBrowserMicrophone(useChannel("view"));
  const link = useChannel("link");
  const Screen = view && screenFor(view);
  useLayoutEffect(() => {
    window.scrollTo(0, 0);
  }, [Screen]);
  if (isShutOut(link)) return html`<${Message} title=${t(`pages.waiting.${link}.title`)} text=${t(`pages.waiting.${link}.remedy`)} />`;
  if (!view) return html`<${Message} title="Tabulis Voice" text=${t("pages.waiting.looking")} />`;
  return html`
    <div class="frame" data-phase=${view.game?.phase ?? "setup"} data-role=${view.role} data-link=${link}
      data-about="${view.role} ${view.game?.phase} ${view.game?.turn}">
      <${Header} view=${view} />
      <${Banners} view=${view} link=${link} />
      <${Screen} view=${view} game=${view.game} />
      <${Toast} />
      <${Announcer} game=${view.game} />
    </div>
  `;
}

listenForKeys();
listenForSounds();
render(html`<${App} />`, document.getElementById("app"));
connect();
