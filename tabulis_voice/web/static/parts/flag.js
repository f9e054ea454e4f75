// A suggestion from the microphone, and the referee's answers to it.

import { send } from "../connection.js";
import { Button, classes, html, Icon } from "../ui.js";
import { RULES } from "../words.js";

const SETTLED = { confirmed: "Confirmed", dismissed: "Dismissed", allowed: "Allowed", closed: "No longer matters" };

/** `hasKeys` marks the one flag that the keyboard answers. */
export function Flag({ flag, hasKeys, canReplay = true, namesCard = true }) {
  const open = flag.state === "open";
  const settle = (verdict) => () => send("settle_flag", { deal: flag.deal, flag: flag.id, verdict });
  const key = (letter) => (hasKeys ? letter : undefined);
  return html`
    <li class=${classes("flag", !open && "settled")} data-testid="flag" data-rule=${flag.rule} data-state=${flag.state}>
      <div class="evidence">
        <p class="heard"><${Icon} name="flag" /> ${flag.heard ? `“${flag.heard}”` : RULES[flag.rule][0]}</p>
        <p>${flag.reason ?? "The one who draws may not speak."}</p>
        <p class="row tags">
          ${namesCard && flag.earlier_target && html`<span>Earlier card: <b>${flag.earlier_target}</b></span>`}
          ${!flag.speaker_known && html`<span>speaker unknown</span>`}
          ${!open && html`<span>${SETTLED[flag.state]}</span>`}
        </p>
      </div>
      <div class="answers">
        ${open && html`
          <${Button} look="danger" id="confirm" shortcut=${key("Y")} onClick=${settle("confirmed")}>Confirm<//>
          <${Button} id="dismiss" shortcut=${key("N")} onClick=${settle("dismissed")}>Dismiss<//>`}
        ${flag.can_replay && canReplay && html`
          <${Button} look="small quiet" icon="sound" id="replay" shortcut=${key("R")}
            onClick=${() => send("replay", { flag: flag.id })}>Replay<//>`}
        ${open && flag.can_allow && html`
          <${Button} look="small quiet" id="allow" shortcut=${key("A")} title="Allow this for the rest of the game"
            onClick=${settle("allowed")}>Allow word<//>`}
      </div>
    </li>
  `;
}
