import { useEffect, useState } from "./ui.js";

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
