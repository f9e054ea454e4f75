// Players and teams, as setup edits them.

import { MODES } from "/texts.js";

export const MAX_TEAMS = 6;
export const MAX_PLAYERS = 20;
export const MIN_PLAYERS = 2;
export const MAX_NAME = 40;

export const newPlayer = (name = "") => ({ id: crypto.randomUUID().replaceAll("-", ""), name, easier_cards: false, benched: false });
export const lineupOf = (draft) => (draft.together ? [draft.circle] : draft.teams);
export const mostTeams = (mode) => (MODES[mode].two_teams_only ? 2 : MAX_TEAMS);
export const isTooSmall = (team) => team.players.filter((player) => !player.benched).length < MIN_PLAYERS;
export const isNamed = (player) => player.name.trim() !== "";

export const unusedName = (teams, usual) => usual.find((name) => teams.every((team) => team.name !== name)) ?? "";

/** One name a line, or several between commas. A register's "Surname, Name" on every line stays whole. */
export function namesIn(text) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const isRegister = lines.length > 2 && lines.every((line) => line.split(/[,;]/).length === 2);
  const items = isRegister ? lines : lines.flatMap((line) => line.split(lines.length > 1 ? /[,;]/ : /[,;\t]/));
  const tidy = (item) => item.replace(/^\s*(\d+[.):\t]|[-*•–]\s)/, "").replace(/\s+/g, " ").replace(/^[ ,;"]+|[ ,;"]+$/g, "");
  return items.map((item) => [...tidy(item)].slice(0, MAX_NAME).join("")).filter(Boolean);
}

/** A name that is already in the setup stays the same player, and so keeps its voice and phone. */
export function playersCalled(names, draft) {
  const everyone = [...lineupOf(draft), ...draft.teams, draft.circle].flatMap((team) => team.players);
  const taken = new Set();
  return names.map((name) => {
    const known = everyone.find((player) => !taken.has(player.id) && player.name.trim().toLowerCase() === name.toLowerCase());
    taken.add(known?.id);
    return known ? { ...known, name, benched: false } : newPlayer(name);
  });
}

/** Deals `players` out at random. Those who sit out or get easier cards are spread evenly too. */
export function shuffleInto(teams, players) {
  const drawn = players.map((player) => ({ player, lot: Math.random() + player.easier_cards + 2 * player.benched }));
  const order = drawn.sort((one, other) => one.lot - other.lot).map(({ player }) => player);
  teams.forEach((team, index) => (team.players = order.filter((_, place) => place % teams.length === index)));
}
