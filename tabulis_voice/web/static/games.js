// The Games page: every saved game, or the one that the address names after its #.

import { askGames } from "./lib/saved-games.js";
import { ScreenLanguage } from "./parts/screen-language.js";
import { html, t, useLayoutEffect, useRef, useState } from "./parts/ui.js";
import { GameList } from "./screens/game-list.js";
import { GameReport } from "./screens/game-report.js";
import { render } from "./vendor/preact.js";

/** The list, with the reason if the game that was asked for cannot be shown. */
async function contentFor(name) {
  let problem = "";
  try {
    if (name) return { report: await askGames("GET", name) };
  } catch (error) {
    problem = error.message;
  }
  return askGames("GET").then((list) => ({ ...list, problem }), (error) => ({ problem: error.message }));
}

function GamesPage() {
  const [{ games, report, problem }, setContent] = useState({});
  const heading = useRef();
  const load = async () => {
    const { hash } = location;
    const content = await contentFor(hash.slice(1));
    if (hash !== location.hash) return;
    setContent(content);
    heading.current.focus();
  };
  useLayoutEffect(() => {
    window.addEventListener("hashchange", load);
    load();
  }, []);
  return html`
    <header class="row spread screen-only">
      <h1 ref=${heading} tabindex="-1">${t("games_page.title")}</h1>
      <div class="row">
        <${ScreenLanguage} />
        ${report && html`<a class="button" href="#">${t("games_page.all")}</a>`}
        <a class="button primary" href="/">${t("games_page.back")}</a>
      </div>
    </header>
    <main class="stack">
      ${problem && html`<p class="panel error" role="alert">${problem}</p>`}
      ${games && html`<${GameList} games=${games} onDeleted=${load} />`}
      ${report && html`<${GameReport} report=${report} onDeleted=${() => (location.hash = "")} />`}
    </main>
  `;
}

document.title = t("games_page.tab_title");
render(html`<${GamesPage} />`, document.getElementById("app"));
