// One saved game: its scores by round, its players, and every card.

import { dateOf, gameUrl, keyOf, modesOf, outcomeOf } from "../lib/saved-games.js";
import { Button, html, numeral, signed, t } from "../parts/ui.js";
import { DeleteGame, TeamScores } from "./game-list.js";

const NOTHING = "–";
const Name = ({ children }) => html`<bdi>${children}</bdi>`;

/** The first cell of each row names it. */
const Figures = ({ id, title, note, head, rows }) => html`
  <section class="panel stack games-figures" data-testid=${id}>
    <h3>${title}</h3>
    <div class="games-scroll" tabindex="0" role="group" aria-label=${title}>
      <table>
        <thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
        <tbody>
          ${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>
    <p class="muted">${note}</p>
  </section>
`;

function Rounds({ report: { scores_by_round: totals, summary, corrections } }) {
  const rounds = [...Array(Math.max(...totals.map((list) => list.length))).keys()];
  const cell = (list, round) =>
    round < list.length ? html`${numeral(list[round])} <small>${round > 0 && signed(list[round] - list[round - 1])}</small>` : NOTHING;
  const shown = rounds.filter((round) => round > 0 || totals.some(([start]) => start !== 0));
  return html`
    <${Figures} id="rounds" title=${t("games_page.rounds.title")}
      note=${t(corrections.length ? "games_page.rounds.note_corrected" : "games_page.rounds.note")}
      head=${[t("games_page.rounds.round"), ...summary.teams.map((team) => html`<${Name}>${team.name}<//>`)]}
      rows=${shown.map((round) => [round || t("games_page.rounds.start"), ...totals.map((list) => cell(list, round))])} />
  `;
}

function Players({ report: { players, summary } }) {
  const row = (player) => [
    html`<${Name}>${player.name}<//> <small><${Name}>${summary.teams[player.team].name}<//></small>`,
    ...[player.turns, player.solved, player.fouls, player.words_a_card].map((figure) => (figure === null ? NOTHING : numeral(figure))),
  ];
  return html`
    <${Figures} id="players" title=${t("games_page.players.title")} note=${t("games_page.players.note")}
      head=${["player", "turns", "solved", "fouls", "words"].map((key) => t(`games_page.players.columns.${key}`))}
      rows=${players.map(row)} />
  `;
}

function FlagNote({ flag }) {
  const values = { rule: t(`${flag.rule}.name`), heard: html`<${Name}>${flag.heard}<//>`, verdict: t(`games_page.verdicts.${flag.verdict}`) };
  return html`<li class=${flag.verdict === "confirmed" && "error"}>${t(flag.heard ? "games_page.flag" : "games_page.flag_without_words", values)}</li>`;
}

const PlayedCard = ({ card, mode }) => html`
  <li class="games-card" data-testid="played-card">
    <b><${Name}>${card.target || t("games_page.boxed_card")}<//></b>
    <small>${card.words !== null && t("games_page.words", { count: card.words })}</small>
    <span class="games-result ${card.result}">${t(card.result === "violation" ? `modes.${mode}.violation` : `pages.results.${card.result}`)}</span>
    ${card.flags.length > 0 && html`<ul>${card.flags.map((flag) => html`<${FlagNote} flag=${flag} />`)}</ul>`}
    ${card.said && html`<q dir="auto">${card.said}</q>`}
  </li>
`;

const PlayedTurn = ({ turn, summary }) => html`
  <article class="panel games-turn team-${turn.team}">
    <h4 class="row spread">
      <span>${t("games_page.turn", { player: html`<${Name}>${turn.clue_giver}<//>`, team: html`<${Name}>${summary.teams[turn.team].name}<//>` })}</span>
      <b>${signed(turn.points)}</b>
    </h4>
    ${summary.modes.length > 1 && html`<p class="muted">${t(`modes.${turn.mode}.name`)}</p>`}
    <ul>${turn.cards.map((card) => html`<${PlayedCard} card=${card} mode=${turn.mode} />`)}</ul>
  </article>
`;

function Round({ round, report: { turns, corrections, summary } }) {
  const inRound = (each) => each.round === round;
  return html`
    <section class="games-round">
      <h3>${round ? t("games_page.round", { number: round }) : t("games_page.rounds.start")}</h3>
      <div class="games-grid">${turns.filter(inRound).map((turn) => html`<${PlayedTurn} turn=${turn} summary=${summary} />`)}</div>
      ${corrections.filter(inRound).map(({ team, points }) => html`
        <p data-testid="correction">
          ${t("games_page.corrected", { team: html`<${Name}>${summary.teams[team].name}<//>`, points: signed(points) })}
        </p>`)}
    </section>
  `;
}

export function GameReport({ report, onDeleted }) {
  const { summary } = report;
  const rounds = [...new Set([...report.turns, ...report.corrections].map(({ round }) => round))].sort((a, b) => a - b);
  return html`
    <section class="panel games-row">
      <div class="stack">
        <h2 data-testid="outcome">${outcomeOf(summary)}</h2>
        <p class="muted">${dateOf(report)} · ${modesOf(summary)}</p>
        ${report.tie_break && html`<p>${t("games_page.tie_break")}</p>`}
        ${report.problem && html`<p class="error">${report.problem}</p>`}
      </div>
      <${TeamScores} teams=${summary.teams} />
    </section>
    <div class="row screen-only">
      <${Button} onClick=${() => window.print()}>${t("games_page.print")}<//>
      <a class="button" href="${gameUrl(keyOf(report))}/export" download data-testid="export-game">${t("games_page.export")}</a>
      <${DeleteGame} game=${report} look="quiet" onDeleted=${onDeleted} />
    </div>
    <div class="games-grid"><${Rounds} report=${report} /><${Players} report=${report} /></div>
    ${rounds.map((round) => html`<${Round} round=${round} report=${report} />`)}
  `;
}
