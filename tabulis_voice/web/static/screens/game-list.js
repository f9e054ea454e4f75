// Every saved game, and the way to delete one.

import { askGames, dateOf, keyOf, modesOf, outcomeOf } from "../lib/saved-games.js";
import { FormDialog, openForm } from "../parts/form.js";
import { Button, html, numeral, t } from "../parts/ui.js";

export const TeamScores = ({ teams }) => html`
  <ul class="row games-scores">
    ${teams.map((team, index) => html`
      <li class="team-${index}"><bdi>${team.name}</bdi> <b data-testid="score">${numeral(team.score)}</b></li>`)}
  </ul>
`;

export function DeleteGame({ game, look, onDeleted }) {
  const ask = async () => {
    const deleted = await openForm(FormDialog, {
      title: t("games_page.delete.title"),
      action: t("games_page.delete.action"),
      dangerous: true,
      submit: () => askGames("DELETE", keyOf(game)),
      children: html`
        <p>${t("games_page.delete.text", { date: dateOf(game) })}</p>
        ${game.summary && html`<${TeamScores} teams=${game.summary.teams} />`}`,
    });
    if (deleted) onDeleted();
  };
  return html`<${Button} look=${look} icon="bin" id="delete-game" onClick=${ask}>${t("games_page.delete.button")}<//>`;
}

const GameRow = ({ game, game: { summary }, onDeleted }) => html`
  <li class="panel games-row" data-testid="game">
    <div class="stack">
      <h2>${summary ? html`<a href="#${keyOf(game)}">${dateOf(game)}</a>` : dateOf(game)}</h2>
      ${summary && html`<p class="muted">${modesOf(summary)} · ${outcomeOf(summary)}</p>`}
      ${game.problem && html`<p class="error">${game.problem}</p>`}
    </div>
    ${summary && html`<${TeamScores} teams=${summary.teams} />`}
    <${DeleteGame} game=${game} look="small quiet" onDeleted=${onDeleted} />
  </li>
`;

export function GameList({ games, onDeleted }) {
  if (!games.length) return html`<p class="panel">${t("games_page.none")}</p>`;
  return html`
    <p class="muted">${t("games_page.kept")}</p>
    <ul class="stack">${games.map((game) => html`<${GameRow} key=${game.name} game=${game} onDeleted=${onDeleted} />`)}</ul>
  `;
}
