// What the host can change between turns. Each form is one change, which Undo takes back.

import { MODES } from "/texts.js";
import { listen, send } from "../lib/connection.js";
import { playersOf } from "../lib/game.js";
import { isTooSmall, lineupOf } from "../lib/lineup.js";
import { BoxRules } from "../parts/box.js";
import { FormDialog } from "../parts/form.js";
import { Stepper } from "../parts/stepper.js";
import { TeamEditor } from "../parts/team-editor.js";
import { Button, Chip, Choices, html, Icon, listed, t, useState } from "../parts/ui.js";
import { Cards } from "./setup-cards.js";
import { HouseRules, TurnTerms } from "./setup-options.js";

const MAX_SCORE = 9999;

/** Fails with the server's reason, so that the form stays open. The pong tells that any refusal has come. */
async function change(kind, fields) {
  let refusal, stops;
  await new Promise((answered) => {
    const lost = () => answered((refusal = t("pages.banners.lost")));
    stops = [listen("refused", (reason) => (refusal = reason)), listen("pong", answered), listen("link", lost)];
    send(kind, fields);
    send("ping");
  });
  stops.forEach((stop) => stop());
  if (refusal) throw new Error(refusal);
}

function useTerms(terms) {
  const [draft, setDraft] = useState(terms);
  const edit = (apply) => {
    const edited = structuredClone(draft);
    apply(edited, edited.by_mode[edited.mode]);
    setDraft(edited);
  };
  return { draft, edit };
}

function Players({ view: { game, terms, hearing }, revision, onClose }) {
  const { draft, edit } = useTerms(terms);
  const teams = lineupOf(draft);
  return html`
    <${FormDialog} title=${t("host.change.players")} look="wide" action=${t("host.change.save")} disabled=${teams.some(isTooSmall)}
      submit=${() => change("change_teams", { revision, teams })} onClose=${onClose}>
      <${TeamEditor} teams=${teams} edit=${(apply) => edit((all) => apply(lineupOf(all)))} voices=${hearing.voices}
        hasEasy=${!game.board && !game.boxed} inGame=${playersOf(game).map(({ id }) => id)} />
      <p class="muted">${t("host.change.players_note")}</p>
    <//>
  `;
}

function Scores({ view: { game }, revision, onClose }) {
  const [scores, setScores] = useState(game.teams.map((team) => team.score));
  return html`
    <${FormDialog} title=${t("host.change.scores")} look="narrow" action=${t("host.change.save")}
      submit=${() => change("correct_scores", { revision, scores })} onClose=${onClose}>
      ${game.teams.map((team, index) => html`
        <${Stepper} label=${team.name} min=${game.board ? 0 : -MAX_SCORE} max=${MAX_SCORE} value=${scores[index]}
          onChange=${(score) => setScores(scores.map((old, at) => (at === index ? score : old)))} />`)}
    <//>
  `;
}

function Terms({ view: { game, terms }, revision, onClose }) {
  const editor = useTerms(terms);
  const { draft, edit } = editor;
  const modes = Object.values(MODES).filter(({ board }) => String(board) === String(game.ruleset.board));
  return html`
    <${FormDialog} title=${t("host.change.terms")} action=${t("host.change.save")}
      submit=${() => change("change_terms", { revision, preferences: draft })} onClose=${onClose}>
      <p class="muted">${t(game.mid_round ? "host.change.mid_round" : "host.change.terms_note")}</p>
      ${modes.length > 1 && html`
        <${Choices} legend=${t("pages.setup.modes")}>
          ${modes.map(({ mode, icon }) => html`
            <${Chip} group="mode" checked=${draft.mode === mode} onChange=${() => edit((all) => (all.mode = mode))}>
              <${Icon} name=${icon} />${t(`modes.${mode}.name`)}
            <//>`)}
        <//>`}
      <${TurnTerms} ...${editor} />
      ${game.boxed ? html`<${BoxRules} mode=${draft.mode} off=${draft.by_mode[draft.mode].rules_off} />` : html`<${Cards} ...${editor} />`}
      <${HouseRules} ...${editor} />
    <//>
  `;
}

function FinishNow({ view: { game }, revision, onClose }) {
  const contenders = game.teams.filter((_, team) => game.tie_break.length === 0 || game.tie_break.includes(team));
  const best = Math.max(...contenders.map((team) => team.score));
  const leaders = contenders.filter((team) => team.score === best).map((team) => team.name);
  return html`
    <${FormDialog} title=${t("host.change.finish_title")} look="narrow" action=${t("host.change.finish")}
      submit=${() => change("finish_now", { revision })} onClose=${onClose}>
      ${!game.together && html`<p>${t(leaders.length > 1 ? "host.change.would_draw" : "host.change.would_win", { teams: listed(leaders) })}</p>`}
      ${game.mid_round && html`<p>${t("host.change.round_unfinished")}</p>`}
      <p class="muted">${t("host.change.finish_note")}</p>
    <//>
  `;
}

export function Changes({ view }) {
  const [opened, setOpened] = useState(null);
  const opener = (Form, id, icon, label) =>
    html`<${Button} look="small" id=${id} icon=${icon} onClick=${() => setOpened({ Form, revision: view.game.revision })}>${label}<//>`;
  return html`
    <div class="changes" role="group" aria-label=${t("host.change.title")}>
      ${opener(Players, "change-players", "pawn", t("host.change.players"))}
      ${opener(Scores, "change-scores", "pencil", t("host.change.scores"))}
      ${opener(Terms, "change-terms", "book", t("host.change.terms"))}
      ${view.game.turn > 0 && opener(FinishNow, "finish-now", "trophy", t("host.change.finish"))}
    </div>
    ${opened && html`<${opened.Form} view=${view} revision=${opened.revision} onClose=${() => setOpened(null)} />`}
  `;
}
