// The buttons of a turn. The server decides again who may press what; this only leaves out the rest.

import { send } from "../lib/connection.js";
import { referees, resultName } from "../lib/game.js";
import { Button, html, signed, t } from "./ui.js";

export const UndoButton = ({ game, children = t("pages.common.undo") }) => html`
  <${Button} icon="undo" id="undo" shortcut="U" data-about=${game.revision} disabled=${!game.can_undo}
    onClick=${() => send("undo", { revision: game.revision })}>${children}<//>
`;

const endCard = (game, result) => () => send("end_card", { deal: game.deal, result });

export function TurnControls({ view: { game, role, demo } }) {
  const { phase, passes_left: passes } = game;
  const noCard = phase === "look_away" || (demo && game.card?.result !== "open");
  const forCard = { disabled: noCard, "data-about": game.deal };
  const suggested = game.guessed && !noCard;
  const paused = phase === "paused";
  return html`
    <div class="controls">
      <${Button} look="big good ${suggested ? "suggested" : ""}" icon="check" id="correct" shortcut="C" ...${forCard}
        onClick=${endCard(game, "correct")}>${t(suggested ? "pages.controls.suggest_correct" : "pages.controls.correct")}<//>
      <${Button} look="big info" icon="pass" id="pass" shortcut="P" ...${forCard} disabled=${noCard || passes === 0}
        onClick=${endCard(game, "passed")}>
        ${t("pages.controls.pass")}${passes !== null && html` <small>${t("pages.controls.passes_left", { count: passes })}</small>`}
      <//>
      ${referees(role, game) && html`
        <${Button} look="big danger" icon="taboo" id="taboo" shortcut="T" ...${forCard}
          onClick=${endCard(game, "violation")}>${resultName(game, "violation")}<//>`}
      <${Button} look=${paused ? "primary" : ""} icon=${paused ? "play" : "pause"} id=${paused ? "resume" : "pause"} shortcut="Space"
        disabled=${demo || !(paused || phase === "playing")} onClick=${() => send(paused ? "resume" : "pause")}>
        ${t(paused ? "pages.controls.resume" : "pages.controls.pause")}
      <//>
      ${referees(role, game) && html`<${UndoButton} game=${game} />`}
    </div>
  `;
}

export function WordControls({ game, role }) {
  const { count, limit, silent } = game.words;
  const change = (by) => () => send("count_word", { deal: game.deal, change: by });
  return html`
    ${referees(role, game) && html`
      <div class="row" data-about=${game.deal} data-repeats>
        <${Button} id="word-minus" shortcut="Q" aria-label=${t("pages.controls.word_fewer")}
          disabled=${count === 0} onClick=${change(-1)}>${signed(-1)}<//>
        <${Button} id="word-plus" shortcut="W" onClick=${change(1)}>${t("pages.controls.word_more")}<//>
      </div>`}
    ${count >= limit && !silent && html`
      <div class="row">
        <${Button} look="primary" id="give-up" shortcut="G" onClick=${endCard(game, "given_up")}>${t("pages.controls.give_up")}<//>
        <${Button} id="stay-silent" shortcut="S"
          onClick=${() => send("stay_silent", { deal: game.deal })}>${t("pages.controls.stay_silent")}<//>
      </div>`}
  `;
}
