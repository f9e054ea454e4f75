// The timer, the passes, the ending, the house rules and what the laptop does by itself.

import { MODES } from "/texts.js";
import { send } from "../lib/connection.js";
import { Stepper } from "../parts/stepper.js";
import { Chip, Choices, html, t } from "../parts/ui.js";

const ENDINGS = ["equal_rounds", "first_to_target", "fixed_rounds", "everyone"];
const EXTRAS = ["auto_score", "captions", "keep_transcripts"];

const setting = ({ draft, edit }, field) => ({ value: draft[field], onChange: (value) => edit((all) => (all[field] = value)) });

/** What a turn is like. The children stand among its numbers. */
export function TurnTerms(props) {
  const { draft, edit, children } = props;
  const ruleset = MODES[draft.mode];
  return html`
    <div class="steppers">
      <${Stepper} label=${t("pages.options.seconds")} min=${1} max=${600} stepAt=${(seconds) => (seconds < 15 ? 5 : 15)}
        ...${setting(props, "seconds")} />
      ${children}
      ${!ruleset.free_passes && html`
        <${Stepper} label=${t("pages.options.passes")} min=${0} max=${99} value=${draft.by_mode[draft.mode].passes}
          onChange=${(value) => edit((_, here) => (here.passes = value))} />`}
      ${ruleset.counts_words && html`
        <${Stepper} label=${t("pages.options.word_limit")} min=${1} max=${200} ...${setting(props, "word_limit")} />`}
    </div>
  `;
}

export function HouseRules({ draft, edit }) {
  const { rules, rules_without_card: withoutCard } = MODES[draft.mode];
  const { rules_off: off } = draft.by_mode[draft.mode];
  const turn = (rule, on) => edit((_, here) => (here.rules_off = [...off.filter((other) => other !== rule), ...(on ? [] : [rule])]));
  return html`
    <details>
      <summary>${t(off.length ? "pages.options.house_rules_off" : "pages.options.house_rules", { count: off.length })}</summary>
      <${Choices} legend=${t("pages.options.flags")}>
        ${(draft.boxed ? withoutCard : rules).map((rule) => html`
          <${Chip} checked=${!off.includes(rule)} onChange=${(on) => turn(rule, on)}>
            <span title=${t(`${rule}.example`)}>${t(`${rule}.name`)}</span>
          <//>`)}
      <//>
    </details>
  `;
}

/** The number that the ending needs, if it needs one. */
function Goal(props) {
  const { mode, together, ending } = props.draft;
  const goal = (label, field, max) => html`<${Stepper} key=${field} label=${label} min=${1} max=${max} ...${setting(props, field)} />`;
  if (MODES[mode].board.length > 0) return goal(t("pages.options.spaces"), "path_length", 60);
  if (together) return goal(t("host.together.turns"), "turns_together", 50);
  if (ending === "fixed_rounds") return goal(t("host.options.rounds"), "rounds", 50);
  return ending !== "everyone" && goal(t("pages.options.target"), "target", 200);
}

const Explained = ({ name, meaning }) => html`<span><b>${name}</b><small>${meaning}</small></span>`;

function Extras(props) {
  const { draft, microphoneOff, byHand } = props;
  const offered = EXTRAS.filter((extra) => !microphoneOff && (extra === "keep_transcripts" || !draft.boxed));
  const count = offered.filter((extra) => draft[extra]).length;
  const title = microphoneOff ? "host.options.microphone_is_off" : count ? "host.options.microphone_extras" : "host.options.microphone";
  return !byHand && html`
    <details>
      <summary>${t(title, { count })}</summary>
      <div class="extras">
        <${Chip} checked=${microphoneOff} onChange=${(off) => send("choose_microphone", { name: off ? "off" : "" })}>
          <${Explained} name=${t("host.options.off.name")} meaning=${t("host.options.off.meaning")} />
        <//>
        ${offered.map((extra) => html`
          <${Chip} key=${extra} checked=${draft[extra]} onChange=${setting(props, extra).onChange}>
            <${Explained} name=${t(`host.options.${extra}.name`)} meaning=${t(`host.options.${extra}.meaning`)} />
          <//>`)}
      </div>
    </details>
  `;
}

export function Options(props) {
  const { draft, edit, microphoneOff } = props;
  const ruleset = MODES[draft.mode];
  return html`
    <section class="panel stack options" aria-label=${t("pages.options.title")}>
      <${TurnTerms} ...${props}><${Goal} ...${props} /><//>
      ${ruleset.counts_words && !microphoneOff && html`
        <${Chip} checked=${draft.auto_count} onChange=${setting(props, "auto_count").onChange}>${t("pages.options.auto_count")}<//>`}
      ${ruleset.board.length === 0 && !draft.together && html`
        <div class="endings" role="radiogroup" aria-label=${t("pages.options.ending")}>
          ${ENDINGS.map((ending) => html`
            <${Chip} group="ending" checked=${draft.ending === ending} onChange=${() => edit((all) => (all.ending = ending))}>
              <${Explained} name=${t(`pages.options.${ending}.name`)} meaning=${t(`pages.options.${ending}.meaning`)} />
            <//>`)}
        </div>`}
      <${HouseRules} ...${props} />
      <${Extras} ...${props} />
    </section>
  `;
}
