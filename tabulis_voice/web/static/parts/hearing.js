// Choosing the microphone, and the roll call that teaches the laptop each voice.

import { send, useChannel } from "../connection.js";
import { BROWSER_MICROPHONE } from "../microphone.js";
import { isOn, switchSetting } from "../sounds.js";
import { Button, Chip, Choices, Dialog, html, Icon } from "../ui.js";

// Each takes a little over five seconds to read, and is easy enough for a child.
const LINES = [
  "My purple dragon eats jam on toast every morning, then flies around the garden looking for his shoes.",
  "Five jolly pirates sailed a bathtub to the moon, and came home with a huge bag of cheese for the queen.",
  "On Sunday a shy giraffe rode my yellow bike to the beach, where she bought three boxes of ice cream.",
  "A sleepy wizard lost his magic hat in the jungle, so now a very proud monkey is making it rain jelly.",
];

export function Level() {
  const level = useChannel("level") ?? 0;
  return html`<span class="level" data-testid="level" data-level=${level}><span style=${{ width: `${level * 100}%` }} /></span>`;
}

export function MicrophoneDialog({ view: { hearing }, onClose }) {
  useChannel("settings");
  return html`
    <${Dialog} title="Microphone" onClose=${onClose}>
      <${Choices} legend="Listen with" look="stack">
        ${[...new Set([...hearing.microphones, BROWSER_MICROPHONE])].map((name) => html`
          <${Chip} group="microphone" checked=${name === hearing.microphone} onChange=${() => send("choose_microphone", { name })}>
            ${name === BROWSER_MICROPHONE ? "The browser’s microphone" : name}
          <//>`)}
      <//>
      <${Button} look="small" onClick=${() => send("choose_microphone", { name: "" })}>Use the system’s default<//>
      <div class="row wide-level"><${Icon} name="microphone" /><${Level} /></div>
      <p class="muted">Speak from your seat, and the bar should jump. Audio never leaves this computer.</p>
      <${Chip} checked=${isOn("chime")} onChange=${(on) => switchSetting("chime", on)}>A soft chime for each flag<//>
    <//>
  `;
}

/** One player's sample: a button, then the line to read with its progress. */
export function VoiceSample({ hearing, player, line }) {
  const recording = hearing.recording?.player === player.id ? hearing.recording : null;
  const running = recording && !recording.done;
  const known = hearing.voices.includes(player.id);
  return html`
    <div class="voice stack" data-testid="voice" data-known=${String(known)}>
      <div class="row spread">
        <b><bdi>${player.name}</bdi></b>
        <div class="row">
          ${known && !running && html`<span class="known"><${Icon} name="check" /> Voice known</span>`}
          ${running
            ? html`<${Button} look="small" onClick=${() => send("cancel_recording")}>Cancel<//>`
            : html`
              <${Button} look="small ${known ? "" : "info"}" icon="microphone" id="record" disabled=${!hearing.listening}
                aria-label="${known ? "Redo" : "Record"}: ${player.name}"
                onClick=${() => send("record_voice", { player: player.id })}>${known ? "Redo" : "Record"}<//>`}
        </div>
      </div>
      ${running && html`
        <p class="muted">Read this aloud until the bar is full. Everyone else, hush!</p>
        <p class="line" role="status">${LINES[line % LINES.length]}</p>
        <progress value=${recording.share} aria-label="Voice sample" />`}
      ${recording?.problem && html`<p class="error" role="alert">${recording.problem}</p>`}
    </div>
  `;
}

export function AlikeVoices({ hearing, players }) {
  const name = (id) => players.find((player) => player.id === id)?.name;
  return hearing.alike_voices.filter((pair) => pair.every(name)).map(([one, other]) => html`
    <p class="banner" data-testid="alike">
      <${Icon} name="warning" />
      <span><b>${name(one)} and ${name(other)} sound alike.</b> Their words may be mixed up. Record them again, or put them in different teams.</span>
    </p>`);
}

export function RollCall({ hearing, players, onClose }) {
  const close = () => {
    send("cancel_recording");
    onClose();
  };
  return html`
    <${Dialog} title="Roll call" closeLabel=${players.every(({ id }) => hearing.voices.includes(id)) ? "Done" : "Skip the rest"} onClose=${close}>
      <p class="muted">
        Only the clue-giver can break a rule, so the laptop learns who is who. Each player reads one line from
        their own seat. Voice prints stay on this computer and are deleted after a day.
      </p>
      ${hearing.listening
        ? html`<div class="row wide-level"><${Icon} name="microphone" /><${Level} /></div>`
        : html`<p class="error">The microphone is not listening yet. You can play without a roll call.</p>`}
      ${players.map((player, line) => html`<${VoiceSample} key=${player.id} hearing=${hearing} player=${player} line=${line} />`)}
      <${AlikeVoices} hearing=${hearing} players=${players} />
    <//>
  `;
}
