// The winner, the score by round and each clue-giver's figures.

import { send } from "../lib/connection.js";
import { initialOf, nameOf, referees, resultName, teamOf } from "../lib/game.js";
import { UndoButton } from "../parts/controls.js";
import { TeamMarker } from "../parts/team-marker.js";
import { Button, html, Icon, listed, numeral, signed, t } from "../parts/ui.js";

const PLOT = { left: 40, right: 400, top: 14, bottom: 200 };
const MOST_ROUND_LABELS = 10;
const CONFETTI = 36;
// Nobody scrolls a TV, so it shows only the best clue-givers.
const MOST_ON_TV = 8;

function Chart({ game }) {
  const lines = game.summary.by_round;
  const rounds = Math.max(1, ...lines.map((line) => line.length - 1));
  const low = Math.min(0, ...lines.flat());
  const goal = game.summary.target ?? Math.max(1, ...lines.flat());
  const high = Math.max(goal, ...lines.flat());
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);
  const labelled = Array.from({ length: rounds }, (_, index) => index + 1).filter(
    (round) => round % Math.ceil(rounds / MOST_ROUND_LABELS) === 0,
  );
  const inWords = game.teams.map(({ name }, team) => {
    const scores = listed(lines[team].slice(1).map(numeral));
    return t(scores ? "pages.finish.team_scores" : "pages.finish.no_turn", { team: name, scores });
  });
  const description = t("pages.finish.chart_in_words", { teams: inWords.join(". ") });
  return html`
    <svg class="chart" viewBox="0 0 420 232" role="img" aria-label=${description} data-testid="chart">
      ${[...new Set([low, 0, goal])].map((score) => html`
        <path class="rule" d="M${PLOT.left} ${y(score)}H${PLOT.right}" />
        <text x=${PLOT.left - 16} y=${y(score) + 5} text-anchor="end">${numeral(score)}</text>`)}
      ${labelled.map((round) => html`<text x=${x(round)} y="226" text-anchor="middle">${round}</text>`)}
      ${lines.map((line, team) => {
        const points = line.map((score, round) => `${x(round)},${y(score)}`).join(" ");
        return html`
          <g class="team-${team}">
            <polyline class="edge" points=${points} /><polyline points=${points} />
            <circle cx=${x(line.length - 1)} cy=${y(line.at(-1))} r="11" />
            <text class="initial" x=${x(line.length - 1)} y=${y(line.at(-1)) + 5} text-anchor="middle">${initialOf(game, team)}</text>
          </g>`;
      })}
    </svg>
  `;
}

function Figures({ game, most }) {
  const columns = ["turns", "correct", "passed", "violation"];
  const heading = (column) => (column === "violation" ? resultName(game, column) : t(`pages.finish.columns.${column}`));
  return html`
    <table data-testid="figures">
      <thead><tr>${["name", ...columns, "points"].map((column) => html`<th scope="col">${heading(column)}</th>`)}</tr></thead>
      <tbody>
        ${game.summary.clue_givers.slice(0, most).map((one) => html`
          <tr>
            <th scope="row"><bdi class="badge team-${teamOf(game, one.id)}">${nameOf(game, one.id)}</bdi></th>
            ${columns.map((column) => html`<td>${numeral(one[column])}</td>`)}
            <td><b>${signed(one.points)}</b></td>
          </tr>`)}
      </tbody>
    </table>
  `;
}

function headline(game) {
  const { together, teams, summary: { winner } } = game;
  if (together) return t("host.together.scored", { count: teams[0].score });
  if (winner === null) return t("host.finish.draw");
  return t("pages.finish.winner", { team: html`<${TeamMarker} game=${game} team=${winner} id="winner" />` });
}

function againstTheBest({ to_beat: score, teams, summary }) {
  if (score === null) return summary.counts_as_best && t("host.together.first_score");
  return t(teams[0].score > score ? "host.together.new_best" : "host.together.best", { score });
}

/** Whatever the scores alone would leave unexplained. */
function notes(game) {
  const { summary, teams } = game;
  const tied = listed(game.tie_break.map((team) => teams[team].name));
  return [
    game.together && againstTheBest(game),
    summary.finished_early && t("host.finish.early"),
    tied && summary.winner !== null && t("host.finish.tie_break", { teams: tied }),
    ...summary.corrected.map((points, team) => points && t("host.handover.corrected", { team: teams[team].name, points: signed(points) })),
  ].filter(Boolean);
}

export function Finish({ view: { role, me, save_name: saved }, game }) {
  const isTv = role === "table" && !nameOf(game, me);
  return html`
    <main class="finish">
      <div class="confetti" aria-hidden="true">
        ${Array.from({ length: CONFETTI }, (_, index) => html`
          <i class="team-${index % 6}" style=${{ left: `${(index * 37) % 100}%`, animationDelay: `${((index * 13) % 20) / 10}s` }} />`)}
      </div>
      <div class="stack verdict" data-testid="verdict">
        <h1><${Icon} name="trophy" /> ${headline(game)}</h1>
        ${notes(game).map((note) => html`<p>${note}</p>`)}
      </div>
      <section class="panel stack"><h2>${t("pages.finish.chart")}</h2><${Chart} game=${game} /></section>
      <section class="panel stack"><h2>${t("pages.finish.clue_givers")}</h2><${Figures} game=${game} most=${isTv ? MOST_ON_TV : undefined} /></section>
      ${referees(role, game) && html`
        <footer class="row dock">
          <${UndoButton} game=${game}>${t(game.undoes ? `host.undo.${game.undoes}` : "pages.common.back_to_review")}<//>
          <${Button} look="big primary" icon="play" id="rematch" onClick=${() => send("start_game")}>${t("pages.finish.rematch")}<//>
          <${Button} id="new-game" onClick=${() => send("leave_game")}>${t("pages.finish.change_setup")}<//>
          ${saved && html`<a class="button" href="/games#${saved}" data-testid="report">${t("host.report")}</a>`}
        </footer>`}
    </main>
  `;
}
