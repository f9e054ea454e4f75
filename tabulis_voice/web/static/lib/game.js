// What several screens ask about a game and its players.

import { t } from "./texts.js";

export const referees = (role, game) => role === "laptop" || role === "referee" || (role === "clue_giver" && game?.together);
export const playersOf = (game) => game.teams.flatMap((team) => team.players);
export const nameOf = (game, id) => playersOf(game).find((player) => player.id === id)?.name;
export const teamOf = (game, id) => game.teams.findIndex((team) => team.players.some((one) => one.id === id));
export const resultName = (game, result) => t(result === "violation" ? `modes.${game.mode}.violation` : `pages.results.${result}`);
export const giverLine = (game, giver) => t(game.ruleset.draws ? "pages.turn.draws" : "pages.turn.gives_clues", { giver });

/** The letter on a team's pawn: from the first word that tells its name from the others', or else its number. */
export function initialOf(game, team) {
  const words = game.teams.map(({ name }) => name.toLocaleUpperCase().split(/\s+/));
  const initials = words.map((mine) => {
    const own = mine.find((word, at) => words.every((other) => other === mine || other[at] !== word)) ?? mine[0];
    return [...own][0];
  });
  return new Set(initials).size === initials.length ? initials[team] : String(team + 1);
}

/** Every player in the setup, under the name that the game will use. */
export function namedPlayers(draft) {
  return playersOf(draft).map(({ id, name }, index) => ({ id, name: name.trim() || t("pages.teams.player", { number: index + 1 }) }));
}
