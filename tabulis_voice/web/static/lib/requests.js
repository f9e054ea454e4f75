// Requests over HTTP. The game itself goes through connection.js.

import { t } from "./texts.js";
import { useEffect, useState } from "../vendor/preact-hooks.js";

/** The JSON at `url`, fetched again when `url` or `version` changes. Until the first answer, null. */
export function useJson(url, version) {
  const [content, setContent] = useState(null);
  useEffect(() => {
    const request = new AbortController();
    fetch(url, { signal: request.signal })
      .then((response) => response.json())
      // A failure means that the server has gone, which has a banner of its own.
      .then(setContent, () => {});
    return () => request.abort();
  }, [url, version]);
  return content;
}

export const deckUrl = (path, query = {}) => `/api/decks${path}?${new URLSearchParams(query)}`;

/** Resolves to the answer's JSON. A refusal is an Error with the server's reason, `status` and `answer`. */
export async function askDecks(method, path, query, body) {
  const response = await fetch(deckUrl(path, query), { method, body }).catch(() => {
    throw new Error(t("deck_page.no_answer"));
  });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  const answer = isJson ? await response.json() : { error: await response.text() };
  throw Object.assign(new Error(answer.error), { status: response.status, answer });
}
