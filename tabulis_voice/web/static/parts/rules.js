// The rules of the mode in play, or of the one being set up.

import { MODES } from "/texts.js";
import { Dialog, html, Icon, t, useLayoutEffect } from "./ui.js";

/** What only the referee's eyes can catch. */
export const WatchList = ({ ruleset }) =>
  html`<ul>${ruleset.referee_watches.map((foul) => html`<li>${t(`modes.watch.${foul}`)}</li>`)}</ul>`;

/** A phone has no rules to show once the laptop has left the game. */
export function RulesDialog({ view, onClose }) {
  const hasRules = Boolean(view.game ?? view.preferences);
  useLayoutEffect(() => {
    if (!hasRules) onClose();
  }, [hasRules]);
  return hasRules && html`<${Rules} view=${view} onClose=${onClose} />`;
}

function Rules({ view: { game, preferences }, onClose }) {
  const ruleset = game?.ruleset ?? MODES[preferences.mode];
  const { mode } = ruleset;
  const { rules_off: off } = game ?? preferences.by_mode[mode];
  const boxed = (game ?? preferences).boxed;
  const heard = ruleset.rules.filter((rule) => !boxed || MODES[mode]?.rules_without_card.includes(rule));
  const unheard = ruleset.rules.filter((rule) => !heard.includes(rule));
  const example = (rule) => (off.includes(rule) ? html`<em>${t("pages.rules.allowed")}</em>` : t(`${rule}.example`));
  const list = (rules) => html`<ul>${rules.map((rule) => html`<li><b>${t(`${rule}.name`)}:</b> ${example(rule)}</li>`)}</ul>`;
  return html`
    <${Dialog} title=${t("pages.rules.title", { mode: t(`modes.${mode}.name`) })} onClose=${onClose}>
      <p><b>${t(`modes.${mode}.goal`)}</b></p>
      <p>${t(`modes.${mode}.summary`)} ${t("pages.rules.only_clue_giver")}</p>
      <div class="rule-lists">
        <section>
          <h3><${Icon} name="microphone" /> ${t("pages.rules.listens_for")}</h3>
          ${list(heard)}
        </section>
        ${ruleset.referee_watches.length + unheard.length > 0 && html`
          <section>
            <h3><${Icon} name="eye" /> ${t("pages.rules.referee_sees")}</h3>
            ${unheard.length > 0 && list(unheard)}
            <${WatchList} ruleset=${ruleset} />
          </section>`}
      </div>
      <p class="muted">${t("pages.rules.only_suggests")}</p>
    <//>
  `;
}
