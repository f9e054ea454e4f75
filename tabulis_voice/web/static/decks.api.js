// Requests to the server's deck routes.

export function deckUrl(path, query = {}) {
  return `/api/decks${path}?${new URLSearchParams(query)}`;
}

/** Resolves to the answer's JSON. A refusal is an Error with the server's reason and `status`. */
export async function ask(method, path, query, body) {
  let response;
  try {
    response = await fetch(deckUrl(path, query), { method, body });
  } catch {
    throw new Error("Tabulis Voice is not answering. Is it still running?");
  }
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  const reason = isJson ? (await response.json()).error : await response.text();
  throw Object.assign(new Error(reason), { status: response.status });
}
