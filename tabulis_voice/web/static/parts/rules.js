import { useJson } from "../fetching.js";
import { Dialog, html, Icon } from "../ui.js";
import { MODES, ONLY_EYES_CATCH, RULES } from "../words.js";

export function RulesDialog({ view: { game, preferences }, onClose }) {
  const { mode } = game ?? preferences;
  const { rules_off: off } = game ?? preferences.by_mode[mode];
  const spoken = useJson("/spoken-rules")?.[mode] ?? [];
  return html`
    <${Dialog} title="Rules of ${MODES[mode].name}" onClose=${onClose}>
      <p><b>${MODES[mode].goal}</b></p>
      <p>${MODES[mode].summary} Only the clue-giver can break a rule: the team may shout anything.</p>
      <div class="rule-lists">
        <section>
          <h3><${Icon} name="microphone" /> The laptop listens for</h3>
          <ul>
            ${spoken.map((rule) => html`
              <li><b>${RULES[rule][0]}:</b> ${off.includes(rule) ? html`<em>allowed at this table</em>` : RULES[rule][1]}</li>`)}
          </ul>
        </section>
        ${ONLY_EYES_CATCH[mode].length > 0 && html`
          <section>
            <h3><${Icon} name="eye" /> Only the referee can see</h3>
            <ul>${ONLY_EYES_CATCH[mode].map((rule) => html`<li>${rule}</li>`)}</ul>
          </section>`}
      </div>
      <p class="muted">A flag is only a suggestion. A point moves when a person presses a button.</p>
    <//>
  `;
}
