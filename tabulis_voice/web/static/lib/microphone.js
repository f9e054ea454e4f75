// The browser's microphone, for a laptop on which the program cannot open one itself.

import { sendAudio } from "./connection.js";
import { textsIn } from "./texts.js";
import { useEffect, useState } from "../vendor/preact-hooks.js";

export const BROWSER_MICROPHONE = "browser";

/** What the server says when no sound arrives. The page knows better why. */
const NO_SOUND = ["no-microphone", "browser-stopped"];
const RETRY_MS = 2000;
const ASKING_AFTER_MS = 700;
// Noise suppression and gain control blur what tells one voice from another.
const UNPROCESSED = { channelCount: 2, echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Returns the function that stops capturing. */
async function capture(onEnded, onFault) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
  const context = new AudioContext();
  const wake = () => context.resume();
  await context.audioWorklet.addModule("/static/lib/microphone-worklet.js");
  const framer = new AudioWorkletNode(context, "framer", { numberOfOutputs: 0, channelCount: 2, channelCountMode: "explicit" });
  framer.port.onmessage = (event) => sendAudio(event.data);
  context.createMediaStreamSource(stream).connect(framer);
  stream.getAudioTracks()[0].onended = onEnded;
  // Some browsers keep audio suspended until the first click.
  document.addEventListener("click", wake);
  context.onstatechange = () => onFault(context.state === "running" ? null : "asleep");
  context.onstatechange();
  return () => {
    context.onstatechange = null;
    document.removeEventListener("click", wake);
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  };
}

/** Captures while `wanted`, and returns what is in the way for as long as that fails. */
function useCapture(wanted) {
  const [fault, setFault] = useState(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (!wanted) return undefined;
    let timer;
    const retry = () => {
      timer = setTimeout(() => setAttempt((count) => count + 1), RETRY_MS);
    };
    // Nothing settles while the browser's question is open.
    const asking = setTimeout(() => setFault("asking"), ASKING_AFTER_MS);
    const capturing = capture(retry, setFault)
      .catch((error) => {
        const refused = error.name === "NotAllowedError";
        setFault(refused ? "refused" : "missing");
        if (!refused) retry();
      })
      .finally(() => clearTimeout(asking));
    return () =>
      capturing.then((stop) => {
        clearTimeout(timer);
        stop?.();
      });
  }, [wanted, attempt]);
  return wanted ? fault : null;
}

/** Captures if `view` asks for it. Returns the view, with the state of hearing put right while that fails. */
export function useBrowserMicrophone(view) {
  const fault = useCapture(!view?.demo && view?.hearing?.microphone === BROWSER_MICROPHONE);
  if (!fault) return view;
  const banner = { code: "browser_microphone", ...textsIn(`pages.banners.microphone_${fault}`) };
  const banners = [banner, ...view.hearing.banners.filter(({ code }) => !NO_SOUND.includes(code))];
  return { ...view, hearing: { ...view.hearing, listening: false, banners } };
}
