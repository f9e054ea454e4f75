// Setting up a game. Every change goes to the server at once, which remembers it.

import { LANGUAGE, MODES } from "/texts.js";
import { send } from "../lib/connection.js";
import { namedPlayers } from "../lib/game.js";
import { lineupOf } from "../lib/lineup.js";
import { askFirst } from "../parts/ask.js";
import { BoxRules } from "../parts/box.js";
import { Scores } from "../parts/header.js";
import { isOff, RollCall } from "../parts/hearing.js";
import { languageName } from "../parts/language-select.js";
import { Button, Chip, html, Icon, t, useEffect, useRef, useState } from "../parts/ui.js";
import { Cards } from "./setup-cards.js";
import { Options } from "./setup-options.js";
import { Teams } from "./setup-teams.js";

const ECHO_MS = 1500;
const OTHER_LANGUAGE = "other";

const usualNames = (view, language) => view.team_names[language] ?? view.team_names.en;
const builtInName = (deck, language) => (language === "en" ? deck : `${deck}-${language}`);

/** A mode's built-in deck gives way to its like in `language`, if there is one. */
function deckIn(language, name, view) {
  const mode = Object.values(MODES).find(({ deck }) => Object.keys(view.team_names).some((code) => name === builtInName(deck, code)));
  return mode && view.built_in_decks.includes(builtInName(mode.deck, language)) ? builtInName(mode.deck, language) : name;
}

/** What one choice means for the others. A team's name follows the language unless someone has typed it. */
function keepInStep(preferences, before, view) {
  const [old, usual] = [before, preferences].map(({ language }) => usualNames(view, language));
  for (const team of [...preferences.teams, preferences.circle]) team.name = usual[old.indexOf(team.name)] ?? team.name;
  for (const choice of preferences.language === before.language ? [] : Object.values(preferences.by_mode)) {
    choice.decks = [...new Set(choice.decks.map((name) => deckIn(preferences.language, name, view)))];
  }
  if (MODES[preferences.mode].two_teams_only) preferences.together = false;
}

/** The server's copy wins, except just after an edit, when it may be the echo of an older keystroke. */
function useDraft(view) {
  const fromServer = view.preferences;
  const [draft, setDraft] = useState(fromServer);
  const editedAt = useRef(-Infinity);
  useEffect(() => {
    if (performance.now() - editedAt.current > ECHO_MS) setDraft(fromServer);
  }, [JSON.stringify(fromServer)]);
  const edit = (change) => {
    const preferences = structuredClone(draft);
    change(preferences, preferences.by_mode[preferences.mode]);
    keepInStep(preferences, draft, view);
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

function SavedGame({ save, title = t("pages.saves.unfinished") }) {
  const discard = async () => {
    const sure = await askFirst({ title: t("host.discard.title"), text: t("host.discard.text"), action: t("pages.saves.discard") });
    if (sure) send("discard_game", { name: save.name });
  };
  const when = new Date(save.saved_at * 1000).toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" });
  return html`
    <section class="panel row saved" data-testid="saved-game">
      <div>
        <h2>${save.finished ? t("pages.saves.last_game") : title}</h2>
        <p class="muted">${t("pages.saves.about", { mode: t(`modes.${save.mode}.name`), when })}</p>
      </div>
      <${Scores} game=${save} />
      <${Button} look="good" icon="play" id="resume-game" onClick=${() => send("resume_game", { name: save.name })}>
        ${t(save.finished ? "pages.saves.see_result" : "pages.saves.resume")}
      <//>
      <${Button} look="quiet" id="discard-game" onClick=${discard}>${t("pages.saves.discard")}<//>
    </section>
  `;
}

/** The older ones are folded away, so that they do not push the setup off the screen. */
const SavedGames = ({ saves: [newest, ...older] }) => html`
  <div class="saves stack">
    <${SavedGame} key=${newest.name} save=${newest} title=${t("pages.saves.carry_on")} />
    ${older.length > 0 && html`
      <details>
        <summary>${t("pages.saves.older", { count: older.length })}</summary>
        <div class="stack">${older.map((save) => html`<${SavedGame} key=${save.name} save=${save} />`)}</div>
      </details>`}
  </div>
`;

function LanguageAndBox({ draft, edit, languages, microphoneOff }) {
  const choose = ({ target }) => edit((all) => (all.language = target.value));
  return html`
    <div class="stack">
      <div class="row spread">
        <label class="row play-in">${t("host.language.label")}
          <select data-testid="game-language" value=${languages.includes(draft.language) ? draft.language : OTHER_LANGUAGE} onChange=${choose}>
            ${languages.map((code) => html`<option value=${code}>${languageName(code)}</option>`)}
            <option value=${OTHER_LANGUAGE}>${t("host.language.other")}</option>
          </select>
        </label>
        <${Chip} checked=${draft.boxed} onChange=${(on) => edit((all) => (all.boxed = on))}>${t("host.box.name")}<//>
      </div>
      ${draft.boxed && html`
        <div class="panel stack">
          <p>${t("host.box.explained")}</p>
          ${!microphoneOff && html`<${BoxRules} mode=${draft.mode} off=${draft.by_mode[draft.mode].rules_off} />`}
        </div>`}
    </div>
  `;
}

export function Setup({ view }) {
  const { draft, edit, clearPlayers } = useDraft(view);
  const [rollCall, setRollCall] = useState(false);
  const players = namedPlayers({ teams: lineupOf(draft) });
  const languages = Object.keys(view.team_names);
  const microphoneOff = isOff(view.hearing);
  const known = players.filter((player) => view.hearing.voices.includes(player.id)).length;
  const start = () => {
    send("set_preferences", { preferences: draft });
    send("start_game");
  };
  return html`
    <main class="setup">
      <h1 class="visually-hidden">${t("pages.setup.title")}</h1>
      ${view.saves.length > 0 && html`<${SavedGames} saves=${view.saves} />`}
      <div class="modes" role="radiogroup" aria-label=${t("pages.setup.modes")}>
        ${Object.entries(MODES).map(([mode, { icon, colour }]) => html`
          <${Chip} group="mode" look="mode fill-${colour}" checked=${draft.mode === mode} onChange=${() => edit((all) => (all.mode = mode))}>
            <${Icon} name=${icon} /><b>${t(`modes.${mode}.name`)}</b><small>${t(`modes.${mode}.tagline`)}</small>
          <//>`)}
      </div>
      <div class="stack">
        <${Teams} draft=${draft} edit=${edit} voices=${view.hearing.voices} usualNames=${usualNames(view, draft.language)} onClear=${clearPlayers} />
        <${LanguageAndBox} draft=${draft} edit=${edit} languages=${languages} microphoneOff=${microphoneOff} />
        <div hidden=${draft.boxed}><${Cards} draft=${draft} edit=${edit} /></div>
      </div>
      <div class="stack">
        <${Options} draft=${draft} edit=${edit} microphoneOff=${microphoneOff} byHand=${!languages.includes(draft.language)} />
        <a class="button small past-games" href="/games"><${Icon} name="trophy" />${t("host.games")}</a>
      </div>
      <footer class="row dock">
        ${!microphoneOff && html`
          <${Button} icon="microphone" id="roll-call" onClick=${() => setRollCall(true)}>${t("pages.roll_call.title")}<//>
          <p class="muted">${known ? t("pages.setup.voices_known", { known, count: players.length }) : t("pages.setup.no_voices")}</p>`}
        <${Button} look="big primary" icon="play" id="start-game" shortcut="Enter" onClick=${start}>${t("pages.setup.start")}<//>
      </footer>
      ${rollCall && html`<${RollCall} view=${view} players=${players} onClose=${() => setRollCall(false)} />`}
    </main>
  `;
}
