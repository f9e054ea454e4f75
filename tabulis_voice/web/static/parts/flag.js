// A suggestion from the microphone, and the referee's answers to it.

import { send } from "../lib/connection.js";
import { Button, classes, html, Icon, t } from "./ui.js";

export const flagHeading = (flag) => (flag.heard ? t("pages.flag.heard", { words: flag.heard }) : t(`${flag.rule}.name`));

/** `hasKeys` marks the one flag that the keyboard answers. A `secret` one shows no word of its card. */
export function Flag({ flag, hasKeys, canReplay = true, namesCard = true, secret = false }) {
  const open = flag.state === "open";
  const settle = (verdict) => () => send("settle_flag", { deal: flag.deal, flag: flag.id, verdict });
  const key = (letter) => (hasKeys ? letter : undefined);
  return html`
    <li class=${classes("flag", !open && "settled")} data-testid="flag" data-rule=${flag.rule} data-state=${flag.state}>
      <div class="evidence">
        <p class="heard"><${Icon} name="flag" /> ${secret ? t(`${flag.rule}.name`) : flagHeading(flag)}</p>
        ${!secret && html`<p>${flag.reason ?? t("pages.flag.hidden_reason")}</p>`}
        <p class="row tags">
          ${namesCard && flag.earlier_target && html`
            <span>${t("pages.flag.earlier_card", { target: html`<b>${flag.earlier_target}</b>` })}</span>`}
          ${!flag.speaker_known && html`<span>${t("pages.flag.speaker_unknown")}</span>`}
          ${!open && html`<span>${t(`pages.flag.states.${flag.state}`)}</span>`}
        </p>
      </div>
      <div class="answers">
        ${open && html`
          <${Button} look="danger" id="confirm" shortcut=${key("Y")} onClick=${settle("confirmed")}>${t("pages.flag.confirm")}<//>
          <${Button} id="dismiss" shortcut=${key("N")} onClick=${settle("dismissed")}>${t("pages.flag.dismiss")}<//>`}
        ${flag.can_replay && canReplay && !secret && html`
          <${Button} look="small quiet" icon="sound" id="replay" shortcut=${key("R")}
            onClick=${() => send("replay", { flag: flag.id })}>${t("pages.flag.replay")}<//>`}
        ${open && flag.can_allow && html`
          <${Button} look="small quiet" id="allow" shortcut=${key("A")} title=${t("pages.flag.allow_hint")}
            onClick=${settle("allowed")}>${t("pages.flag.allow")}<//>`}
      </div>
    </li>
  `;
}
