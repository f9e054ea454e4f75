// The deck page: all the decks, or the one that the address names after its #.

import { askDecks } from "./lib/requests.js";
import { openForm, useDroppedFiles } from "./parts/form.js";
import { ImportPreview } from "./parts/import-preview.js";
import { ScreenLanguage } from "./parts/screen-language.js";
import { Button, classes, html, t, useLayoutEffect, useRef, useState } from "./parts/ui.js";
import { DeckEditor } from "./screens/deck-editor.js";
import { DeckList } from "./screens/deck-list.js";
import { render } from "./vendor/preact.js";

function Notice({ notice, onClose }) {
  const element = useRef();
  useLayoutEffect(() => {
    if (notice?.removedFrom) element.current.querySelector("button").focus();
  }, [notice]);
  return html`
    <p ref=${element} class="decks-status" role="status" data-about=${notice?.text}>
      ${notice && html`
        <span>${notice.text}</span>
        ${notice.undo && html`<${Button} look="small" onClick=${notice.undo}>${t("pages.common.undo")}<//>`}
        <${Button} look="small quiet" onClick=${onClose}>${t("pages.common.close")}<//>`}
    </p>
  `;
}

function DeckPage() {
  const [{ decks, damaged, languages, open }, setLibrary] = useState({ decks: [], damaged: [], languages: [] });
  const [notice, setNotice] = useState(null);
  // An Undo that this message covers returns when it is closed.
  const tell = (text) => setNotice((before) => ({ text, covered: before?.undo ? before : before?.covered }));
  const load = async () => {
    const library = await askDecks("GET", "");
    const wanted = new URLSearchParams(location.hash.slice(1)).get("deck");
    setLibrary({ ...library, open: library.decks.find(({ name }) => name === wanted) });
  };
  const importFiles = async (files) => {
    for (const file of files) {
      const name = await openForm(ImportPreview, { file });
      if (name === null) continue;
      tell(t("deck_page.saved", { name }));
      await load();
    }
  };
  const dragging = useDroppedFiles(importFiles);
  useLayoutEffect(() => {
    // A request that fails outside a form ends here.
    window.addEventListener("unhandledrejection", (event) => tell(event.reason.message));
    window.addEventListener("hashchange", load);
    load();
  }, []);
  return html`
    <header class="row spread">
      <h1>${t("deck_page.title")}</h1>
      <div class="row">
        <${ScreenLanguage} />
        <a class="button primary" href="/">${t("deck_page.back")}</a>
      </div>
    </header>
    <main class=${classes("stack", dragging && "decks-dragging")}>
      <${Notice} notice=${notice} onClose=${() => setNotice(notice.covered ?? null)} />
      <${DeckList} decks=${decks} damaged=${damaged} languages=${languages} hidden=${Boolean(open)} onFiles=${importFiles} />
      <${DeckEditor} deck=${open} languages=${languages} setNotice=${setNotice} onChanged=${load} />
    </main>
  `;
}

document.title = t("deck_page.tab_title");
render(html`<${DeckPage} />`, document.getElementById("app"));
