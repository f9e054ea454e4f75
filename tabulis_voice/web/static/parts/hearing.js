// Choosing the microphone, and the roll call that teaches the laptop each voice.

import { send, useChannel } from "../lib/connection.js";
import { BROWSER_MICROPHONE } from "../lib/microphone.js";
import { isOn, switchSetting } from "../lib/sounds.js";
import { FormDialog, openForm } from "./form.js";
import { Button, Chip, Choices, Dialog, html, Icon, t } from "./ui.js";

const OFF = "off";
const NAMES = { [BROWSER_MICROPHONE]: "pages.microphone.browser", [OFF]: "pages.microphone.off" };

export const isOff = (hearing) => hearing?.microphone === OFF;

export function Level() {
  const level = useChannel("level") ?? 0;
  return html`<span class="level" data-testid="level" data-level=${level}><span style=${{ width: `${level * 100}%` }} /></span>`;
}

export function MicrophoneDialog({ view: { hearing }, onClose }) {
  useChannel("settings");
  return html`
    <${Dialog} title=${t("pages.microphone.title")} onClose=${onClose}>
      <${Choices} legend=${t("pages.microphone.listen_with")} look="stack">
        ${[...new Set([...hearing.microphones, BROWSER_MICROPHONE, OFF])].map((name) => html`
          <${Chip} group="microphone" checked=${name === hearing.microphone} onChange=${() => send("choose_microphone", { name })}>
            ${NAMES[name] ? t(NAMES[name]) : name}
          <//>`)}
      <//>
      <${Button} look="small" onClick=${() => send("choose_microphone", { name: "" })}>${t("pages.microphone.use_default")}<//>
      <div class="row wide-level"><${Icon} name="microphone" /><${Level} /></div>
      <p class="muted">${t(isOff(hearing) ? "pages.microphone.while_off" : "pages.microphone.try_it")}</p>
      <${Chip} checked=${isOn("chime")} onChange=${(on) => switchSetting("chime", on)}>${t("pages.microphone.chime")}<//>
    <//>
  `;
}

export const recordingOf = (hearing, player) => (hearing?.recording?.player === player.id ? hearing.recording : null);

/** One player's sample: a button, then the line to read with its progress. */
export function VoiceSample({ hearing, player, line }) {
  const recording = recordingOf(hearing, player);
  const { roll_call_lines: lines, game, preferences } = useChannel("view");
  const running = recording && !recording.done;
  const known = hearing.voices.includes(player.id);
  return html`
    <div class="voice stack" data-testid="voice">
      <div class="row spread">
        <b><bdi>${player.name}</bdi></b>
        <div class="row">
          ${known && !running && html`<span class="known"><${Icon} name="check" /> ${t("pages.roll_call.known")}</span>`}
          ${running
            ? html`<${Button} look="small" onClick=${() => send("cancel_recording")}>${t("pages.common.cancel")}<//>`
            : html`
              <${Button} look="small ${known ? "" : "info"}" icon="microphone" id="record" disabled=${!hearing.listening}
                aria-label=${t(known ? "pages.roll_call.redo_player" : "pages.roll_call.record_player", { name: player.name })}
                onClick=${() => send("record_voice", { player: player.id })}>
                ${t(known ? "pages.roll_call.redo" : "pages.roll_call.record")}
              <//>`}
        </div>
      </div>
      ${running && html`
        <p class="muted">${t("pages.roll_call.read")}</p>
        <p class="line" role="status" lang=${(game ?? preferences).language}>${lines[line % lines.length]}</p>
        <progress value=${recording.share} aria-label=${t("pages.roll_call.sample")} />`}
      ${recording?.problem && html`<p class="error" role="alert">${recording.problem}</p>`}
    </div>
  `;
}

export function AlikeVoices({ hearing, players }) {
  const name = (id) => players.find((player) => player.id === id)?.name;
  return hearing.alike_voices.filter((pair) => pair.every(name)).map(([one, other]) => html`
    <p class="banner" data-testid="alike">
      <${Icon} name="warning" />
      <span><b>${t("pages.roll_call.alike", { one: name(one), other: name(other) })}</b> ${t("pages.roll_call.alike_remedy")}</span>
    </p>`);
}

const DeleteVoices = ({ onClose }) => html`
  <${FormDialog} title=${t("pages.roll_call.really_delete")} action=${t("pages.roll_call.delete")} dangerous
    submit=${() => send("delete_voices")} onClose=${onClose}>
    <p>${t("pages.roll_call.after_deleting")}</p>
  <//>
`;

const KeptVoices = ({ hearing, keep }) => html`
  <div class="row spread">
    <${Chip} checked=${keep} onChange=${(on) => send("set_keep_voices", { keep: on })}>${t("pages.roll_call.keep")}<//>
    <${Button} look="small" icon="bin" id="delete-voices" disabled=${hearing.voices.length === 0}
      onClick=${() => openForm(DeleteVoices)}>${t("pages.roll_call.delete_all")}<//>
  </div>
  <p class="muted" data-testid="voices-kept">${t(keep ? "pages.roll_call.kept" : "pages.roll_call.kept_for_a_day")}</p>
`;

export function RollCall({ view: { hearing, keep_voices: keep }, players, onClose }) {
  const allKnown = players.every(({ id }) => hearing.voices.includes(id));
  const close = () => {
    send("cancel_recording");
    onClose();
  };
  return html`
    <${Dialog} title=${t("pages.roll_call.title")} closeLabel=${t(allKnown ? "pages.roll_call.done" : "pages.roll_call.skip")}
      onClose=${close}>
      <p class="muted">${t("pages.roll_call.why")}</p>
      ${hearing.listening
        ? html`<div class="row wide-level"><${Icon} name="microphone" /><${Level} /></div>`
        : html`<p class="error">${t(isOff(hearing) ? "pages.microphone.while_off" : "pages.roll_call.not_listening")}</p>`}
      ${players.map((player, line) => html`<${VoiceSample} key=${player.id} hearing=${hearing} player=${player} line=${line} />`)}
      <${AlikeVoices} hearing=${hearing} players=${players} />
      <${KeptVoices} hearing=${hearing} keep=${keep} />
    <//>
  `;
}
