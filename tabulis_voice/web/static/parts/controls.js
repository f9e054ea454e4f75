// The buttons of a turn. The server decides again who may press what; this only leaves out the rest.

import { send, useChannel } from "../lib/connection.js";
import { referees, resultName } from "../lib/game.js";
import { askFirst } from "./ask.js";
import { Button, html, signed, t, textsIn } from "./ui.js";

export const undo = (game) => send("undo", { revision: game.revision });

/** Undo, with Redo beside it once there is something to redo. */
export const UndoButton = ({ game, icon = "undo", onClick = () => undo(game), children = t("pages.common.undo") }) => html`
  <span class="history" data-about=${game.revision}>
    <${Button} icon=${icon} id="undo" shortcut="U" disabled=${!game.can_undo} onClick=${onClick}>${children}<//>
    <${Button} look="redo" icon="redo" id="redo" shortcut="I" aria-label=${t("pages.controls.redo")} title=${t("pages.controls.redo_hint")}
      disabled=${!game.can_redo} onClick=${() => send("redo", { revision: game.revision })} />
  </span>
`;

/** Beside a canvas, Undo would be taken for "Undo stroke". So it has another name and icon, and asks before a drawing goes. */
function TakeBack({ game }) {
  const strokes = useChannel("picture");
  const onClick = async () => {
    if (!strokes?.length || (await askFirst(textsIn("pages.controls.really_take_back")))) undo(game);
  };
  return html`<${UndoButton} game=${game} icon="cards" onClick=${onClick}>${t("pages.controls.take_back")}<//>`;
}

const endCard = (game, result) => () => send("end_card", { deal: game.deal, result });

export function TurnControls({ view: { game, role, demo } }) {
  const { phase, passes_left: passes } = game;
  const noCard = phase === "look_away" || game.unseen || (demo && game.card?.result !== "open");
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
      ${referees(role, game) && html`<${game.ruleset.draws ? TakeBack : UndoButton} game=${game} />`}
    </div>
  `;
}

export function WordControls({ game, role }) {
  const { count, limit, silent } = game.words;
  const change = (by) => () => send("count_word", { deal: game.deal, change: by });
  return html`
    ${referees(role, game) && html`
      <div class="row" data-about=${game.deal} data-repeats>
        <${Button} id="word-minus" shortcut="Q" title=${t("pages.controls.word_fewer")}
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
