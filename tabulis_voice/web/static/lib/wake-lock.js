// Keeps the screen awake during a game. Browsers offer this to the laptop's own pages, but not to a phone on plain HTTP.

import { useEffect, useState } from "../vendor/preact-hooks.js";

/** Returns false once it is known that the screen may fall asleep. */
export function useWakeLock(wanted) {
  const [possible, setPossible] = useState("wakeLock" in navigator);
  useEffect(() => {
    if (!wanted || !("wakeLock" in navigator)) return undefined;
    let lock;
    // The lock is lost whenever the page is hidden.
    const hold = () => {
      if (document.hidden) return;
      lock = navigator.wakeLock.request("screen").catch(() => null);
      lock.then((held) => setPossible(Boolean(held)));
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
  return possible;
}
