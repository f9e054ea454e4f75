// The start of `tabulis demo`.

import { listen, send } from "../connection.js";
import { loadRecording, playRecording, stopRecording } from "../sounds.js";
import { Button, html, useEffect, useState } from "../ui.js";

let recording;

// Outside the screen, which has gone by the time that the turn starts.
listen("play_demo", () => recording && playRecording(recording));

export function DemoIntro({ view: { hearing } }) {
  const [audio, setAudio] = useState("loading");
  useEffect(() => {
    stopRecording();
    loadRecording("/api/demo-audio").then(
      (buffer) => {
        recording = buffer;
        setAudio("ready");
      },
      () => setAudio("failed"),
    );
  }, []);
  const ready = hearing.listening && audio !== "loading";
  return html`
    <main class="message stack">
      <img src="/static/logo.svg" alt="" />
      <h1>You are the referee</h1>
      <p>
        Turn your sound up. A recorded clue-giver is about to break some rules, and the laptop will flag them
        as it hears them. Press <b>Confirm</b> when it is right, and <b>Correct</b> when the team gets the word.
      </p>
      ${audio === "failed" && html`<p class="error">This browser cannot play the recording, so the demo will be silent.</p>`}
      <${Button} look="big primary" icon="play" id="start-demo" shortcut="Enter" disabled=${!ready} onClick=${() => send("start_game")}>
        ${ready ? "Play the demo" : "Getting ready to listen…"}
      <//>
    </main>
  `;
}
