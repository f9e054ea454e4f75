// The saved games on the server, and how one is named. `key` is a game's name as it stands in an address.

import { listed, t } from "./texts.js";

export const keyOf = (game) => encodeURIComponent(game.name);
export const gameUrl = (key) => (key ? `/api/games/${key}` : "/api/games");

/** Resolves to the answer's JSON. A refusal is an Error with the server's reason. */
export async function askGames(method, key) {
  const response = await fetch(gameUrl(key), { method }).catch(() => {
    throw new Error(t("games_page.no_answer"));
  });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

export const dateOf = (game) =>
  new Date(game.saved_at * 1000).toLocaleString(document.documentElement.lang, { dateStyle: "full", timeStyle: "short" });

export const modesOf = (summary) => listed(summary.modes.map((mode) => t(`modes.${mode}.name`)));

export function outcomeOf({ finished, winner, teams }) {
  if (!finished) return t("games_page.outcome.unfinished");
  if (teams.length === 1) return t("games_page.outcome.together");
  return winner === null ? t("games_page.outcome.draw") : t("games_page.outcome.won", { team: teams[winner].name });
}
