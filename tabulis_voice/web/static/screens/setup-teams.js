// Who plays: teams, or a few people together against the clock.

import { MODES } from "/texts.js";
import { isNamed, lineupOf, MAX_PLAYERS, MIN_PLAYERS, mostTeams, newPlayer, shuffleInto, unusedName } from "../lib/lineup.js";
import { askFirst } from "../parts/ask.js";
import { TeamEditor } from "../parts/team-editor.js";
import { Button, Chip, html, t, useState } from "../parts/ui.js";
import { PasteNames } from "./setup-names.js";

const USUAL_CIRCLE = 3;

const everyone = (teams) => teams.flatMap((team) => team.players);

function startCircle(all, name) {
  const named = everyone(all.teams).filter((player) => isNamed(player) && !player.benched);
  const players = named.length <= USUAL_CIRCLE ? named : named.slice(0, MIN_PLAYERS);
  while (players.length < MIN_PLAYERS) players.push(newPlayer());
  all.circle = { name, players: structuredClone(players) };
}

/** Those in the teams can join with a press, and bring their voices. */
function Others({ draft, edit }) {
  const { players } = draft.circle;
  const others = everyone(draft.teams).filter((other) => isNamed(other) && players.every(({ id }) => id !== other.id));
  const join = (player) => edit((all) => all.circle.players.push({ ...player, benched: false }));
  return others.length > 0 && players.length < MAX_PLAYERS && html`
    <div class="row">
      ${others.map((player) => html`
        <${Button} key=${player.id} look="small" icon="plus" onClick=${() => join(player)}><bdi>${player.name}</bdi><//>`)}
    </div>
  `;
}

export function Teams({ draft, edit, voices, usualNames, onClear }) {
  const [pasting, setPasting] = useState(false);
  const ruleset = MODES[draft.mode];
  const most = mostTeams(draft.mode);
  const addTeam = () => edit((all) => all.teams.push({ name: unusedName(all.teams, usualNames), players: [newPlayer(), newPlayer()] }));
  const setTogether = (together) =>
    edit((all) => {
      all.together = together;
      if (together && !all.circle.players.some(isNamed)) startCircle(all, usualNames[0]);
    });
  const clear = async () => {
    if (await askFirst({ title: t("host.clear.title"), text: t("host.clear.text"), action: t("pages.teams.clear") })) onClear();
  };
  return html`
    <section class="stack players" aria-label=${t("pages.teams.title")}>
      <${TeamEditor} teams=${lineupOf(draft)} edit=${(change) => edit((all) => change(lineupOf(all)))} voices=${voices}
        hasEasy=${ruleset.board.length === 0 && !draft.boxed} />
      ${draft.together && html`<${Others} draft=${draft} edit=${edit} />`}
      ${lineupOf(draft).length > most && html`
        <p class="error">${t("pages.teams.too_many", { mode: t(`modes.${draft.mode}.name`), count: most })}</p>`}
      <div key="tools" class="row">
        <${Button} look="small" icon="pencil" id="paste-names" onClick=${() => setPasting(true)}>${t("host.names.title")}<//>
        ${!draft.together && html`
          <${Button} look="small" id="shuffle" onClick=${() => edit((all) => shuffleInto(all.teams, everyone(all.teams)))}>${t("host.players.shuffle")}<//>
          <${Button} look="small" icon="plus" disabled=${draft.teams.length >= most} onClick=${addTeam}>${t("pages.teams.add_team")}<//>`}
        ${!ruleset.two_teams_only && html`
          <${Chip} checked=${draft.together} onChange=${setTogether}><span title=${t("host.together.hint")}>${t("host.together.name")}</span><//>`}
        <${Button} key="clear" look="small quiet last" icon="bin" title=${t("pages.teams.clear_hint")} onClick=${clear}>${t("pages.teams.clear")}<//>
      </div>
      ${pasting && html`<${PasteNames} draft=${draft} edit=${edit} usualNames=${usualNames} onClose=${() => setPasting(false)} />`}
    </section>
  `;
}
