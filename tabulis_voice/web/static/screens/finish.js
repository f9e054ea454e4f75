// The winner, the score by round and each clue-giver's figures.

import { send } from "../connection.js";
import { referees, UndoButton } from "../parts/controls.js";
import { Button, html, Icon, minus, nameOf, signed, teamOf } from "../ui.js";
import { resultName } from "../words.js";

const PLOT = { left: 40, right: 400, top: 14, bottom: 200 };
const MOST_ROUND_LABELS = 10;
const CONFETTI = 36;

function Chart({ game }) {
  const lines = game.summary.by_round;
  const rounds = Math.max(...lines.map((line) => line.length - 1));
  const low = Math.min(...lines.flat());
  const high = Math.max(game.target, ...lines.flat());
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);
  const labelled = Array.from({ length: rounds }, (_, index) => index + 1).filter(
    (round) => round % Math.ceil(rounds / MOST_ROUND_LABELS) === 0,
  );
  const inWords = lines.map((line, team) => `${game.teams[team].name}: ${line.slice(1).join(", ") || "no turn"}`).join(". ");
  return html`
    <svg class="chart" viewBox="0 0 420 232" role="img" aria-label="Score by round. ${inWords}" data-testid="chart">
      ${[...new Set([low, 0, game.target])].map((score) => html`
        <path class="rule" d="M${PLOT.left} ${y(score)}H${PLOT.right}" />
        <text x=${PLOT.left - 16} y=${y(score) + 5} text-anchor="end">${minus(score)}</text>`)}
      ${labelled.map((round) => html`<text x=${x(round)} y="226" text-anchor="middle">${round}</text>`)}
      ${lines.map((line, team) => {
        const points = line.map((score, round) => `${x(round)},${y(score)}`).join(" ");
        return html`
          <g class="team-${team}">
            <polyline class="edge" points=${points} /><polyline points=${points} />
            <circle cx=${x(line.length - 1)} cy=${y(line.at(-1))} r="11" />
            <text class="initial" x=${x(line.length - 1)} y=${y(line.at(-1)) + 5} text-anchor="middle">${[...game.teams[team].name][0]}</text>
          </g>`;
      })}
    </svg>
  `;
}

function Figures({ game }) {
  const headings = ["Clue-giver", "Turns", "Solved", "Passed", resultName(game.mode, "violation"), "Points"];
  return html`
    <table data-testid="figures">
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>
        ${game.summary.clue_givers.map((one) => html`
          <tr>
            <th scope="row"><bdi class="badge team-${teamOf(game, one.id)}">${nameOf(game, one.id)}</bdi></th>
            <td>${one.turns}</td><td>${one.correct}</td><td>${one.passed}</td><td>${one.violation}</td>
            <td><b>${signed(one.points)}</b></td>
          </tr>`)}
      </tbody>
    </table>
  `;
}

export function Finish({ view: { role }, game }) {
  const { winner } = game.summary;
  return html`
    <main class="finish">
      <div class="confetti" aria-hidden="true">
        ${Array.from({ length: CONFETTI }, (_, index) => html`
          <i class="team-${index % 6}" style=${{ left: `${(index * 37) % 100}%`, animationDelay: `${((index * 13) % 20) / 10}s` }} />`)}
      </div>
      <h1><${Icon} name="trophy" /> <bdi class="marker team-${winner}" data-testid="winner">${game.teams[winner].name}</bdi> win!</h1>
      <section class="panel stack"><h2>Score by round</h2><${Chart} game=${game} /></section>
      <section class="panel stack"><h2>The clue-givers</h2><${Figures} game=${game} /></section>
      ${referees(role) && html`
        <footer class="row dock">
          <${UndoButton} game=${game}>Back to the review<//>
          <${Button} look="big primary" icon="play" id="rematch" onClick=${() => send("start_game")}>Rematch<//>
          <${Button} id="new-game" onClick=${() => send("leave_game")}>Change the setup<//>
        </footer>`}
    </main>
  `;
}
