// The timer, the passes, the ending and the house rules.

import { useJson } from "../fetching.js";
import { Button, Chip, Choices, html, useState } from "../ui.js";
import { RULES } from "../words.js";

const ENDINGS = {
  equal_rounds: ["Equal Rounds", "Everyone gets the same number of turns"],
  first_to_target: ["First to the Target", "The winning point ends it at once"],
};

/** `list` with `item` put in or taken out. */
export const toggled = (list, item, wanted) => [...list.filter((other) => other !== item), ...(wanted ? [item] : [])];

function Stepper({ label, value, min, max, step = 1, onChange }) {
  // Half-typed text stays in the box, while the setting keeps its last good value.
  const [typed, setTyped] = useState(null);
  const set = (number) => onChange(Math.max(min, Math.min(max, Math.round(number))));
  const type = ({ target }) => {
    setTyped(target.value);
    if (target.value !== "") set(Number(target.value));
  };
  return html`
    <div class="stepper">
      <span aria-hidden="true">${label}</span>
      <${Button} look="small" icon="minus" tabindex="-1" aria-label="Less: ${label}" disabled=${value <= min} onClick=${() => set(value - step)} />
      <input type="number" aria-label=${label} min=${min} max=${max} value=${typed ?? value} onInput=${type} onBlur=${() => setTyped(null)} />
      <${Button} look="small" icon="plus" tabindex="-1" aria-label="More: ${label}" disabled=${value >= max} onClick=${() => set(value + step)} />
    </div>
  `;
}

export function Options({ draft, edit }) {
  const { mode } = draft;
  const { passes, rules_off: off } = draft.by_mode[mode];
  const rules = useJson("/spoken-rules")?.[mode] ?? [];
  const setting = (field) => ({ value: draft[field], onChange: (value) => edit((all) => (all[field] = value)) });
  return html`
    <section class="panel stack options" aria-label="Settings">
      <div class="steppers">
        <${Stepper} label="Seconds a turn" min=${1} max=${600} step=${15} ...${setting("seconds")} />
        ${mode === "junior"
          ? html`<${Stepper} label="Spaces to the star" min=${1} max=${60} ...${setting("path_length")} />`
          : html`
            <${Stepper} label="Points to win" min=${1} max=${200} ...${setting("target")} />
            <${Stepper} label="Passes a turn" min=${0} max=${99} value=${passes} onChange=${(value) => edit((_, here) => (here.passes = value))} />`}
        ${mode === "limited" && html`<${Stepper} label="Words a card" min=${1} max=${200} ...${setting("word_limit")} />`}
      </div>
      ${mode === "limited" && html`
        <${Chip} checked=${draft.auto_count} onChange=${setting("auto_count").onChange}>The microphone counts the words<//>`}
      ${mode !== "junior" && html`
        <div class="endings" role="radiogroup" aria-label="Ending">
          ${Object.entries(ENDINGS).map(([ending, [name, meaning]]) => html`
            <${Chip} group="ending" checked=${draft.ending === ending} onChange=${() => edit((all) => (all.ending = ending))}>
              <span><b>${name}</b><small>${meaning}</small></span>
            <//>`)}
        </div>`}
      <details>
        <summary>House rules${off.length > 0 && ` (${off.length} off)`}</summary>
        <${Choices} legend="The laptop flags">
          ${rules.map((rule) => html`
            <${Chip} checked=${!off.includes(rule)} onChange=${(on) => edit((_, here) => (here.rules_off = toggled(off, rule, !on)))}>
              <span title=${RULES[rule][1]}>${RULES[rule][0]}</span>
            <//>`)}
        <//>
      </details>
    </section>
  `;
}
