// Playing with printed cards, which the laptop does not know.

import { MODES } from "/texts.js";
import { html, Icon, listed, t } from "./ui.js";

/** What is still flagged, and what is left to the referee. */
export function BoxRules({ mode, off }) {
  const { rules, rules_without_card: heard } = MODES[mode];
  const named = (wanted) => listed(rules.filter((rule) => !off.includes(rule) && wanted(rule)).map((rule) => t(`${rule}.name`)));
  const [flagged, left] = [named((rule) => heard.includes(rule)), named((rule) => !heard.includes(rule))];
  return html`
    <div class="box-rules stack" data-testid="box-rules">
      <p><${Icon} name="microphone" /> ${flagged ? t("host.box.flagged", { rules: flagged }) : t("host.box.nothing_flagged")}</p>
      ${left && html`<p><${Icon} name="eye" /> ${t("host.box.not_flagged", { rules: left })}</p>`}
    </div>
  `;
}

/** Stands where the card would, and changes with each one, so that a press is seen to count. */
export const BoxCard = ({ game }) => html`
  <article key=${game.deal} class="card ${game.board ? `fill-${game.pool}` : `team-${game.team}`}"
    aria-label=${t("pages.turn.card")} data-testid="card" data-deal=${game.deal}>
    <div class="top">
      <small>${game.board ? t("host.box.take_colour", { colour: t(`pages.colours.${game.pool}.name`) }) : t("host.box.take")}</small>
      <h1 style=${{ "--fit": 1 }}>${t("host.box.card", { number: game.results.length + 1 })}</h1>
    </div>
  </article>
`;
