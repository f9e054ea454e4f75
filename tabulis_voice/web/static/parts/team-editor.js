// The teams and their players, to edit in setup or between turns.

import { isNamed, isTooSmall, MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, newPlayer } from "../lib/lineup.js";
import { askFirst } from "./ask.js";
import { Button, classes, html, Icon, t, useLayoutEffect, useRef } from "./ui.js";

const teamName = (teams, index) => teams[index].name.trim() || t("pages.teams.team", { number: index + 1 });

const mayRemove = (name) => askFirst({ title: t("host.remove.title", { name }), text: t("host.remove.text"), action: t("host.remove.action") });

function Player({ teams, index, place, edit, voices, hasEasy, inGame, focused }) {
  const player = teams[index].players[place];
  const which = { number: teams.slice(0, index).flatMap((earlier) => earlier.players).length + place + 1 };
  const name = player.name.trim() || t("pages.teams.player", which);
  const next = (index + 1) % teams.length;
  const set = (field, value) => edit((all) => (all[index].players[place][field] = value));
  const move = t("host.players.move", { name, team: teamName(teams, next) });
  const stays = inGame?.includes(player.id);
  const remove = async () => {
    if (!voices.includes(player.id) || (await mayRemove(name))) edit((all) => all[index].players.splice(place, 1));
  };
  const box = useRef();
  useLayoutEffect(() => {
    if (focused) box.current.focus();
  }, []);
  return html`
    <div class=${classes("player", player.benched && "benched")}>
      <input ref=${box} aria-label=${t("pages.teams.player_name", which)} placeholder=${t("pages.teams.player", which)}
        maxlength=${MAX_NAME} value=${player.name} onInput=${(event) => set("name", event.target.value)} />
      ${voices.includes(player.id) && html`
        <span class="known" role="img" aria-label=${t("pages.roll_call.known")} title=${t("pages.roll_call.known")}><${Icon} name="microphone" /></span>`}
      ${hasEasy && html`
        <${Button} look="small ${player.easier_cards ? "primary" : "quiet"}" icon="star" title=${t("pages.teams.easy_hint")}
          aria-label=${t("pages.teams.easier_for", which)} aria-pressed=${String(player.easier_cards)}
          onClick=${() => set("easier_cards", !player.easier_cards)}>${t("pages.teams.easy")}<//>`}
      ${(stays || player.benched) && html`
        <${Button} look="small ${player.benched ? "primary" : "quiet"}" title=${t("host.players.bench_hint")}
          aria-label=${t("host.players.bench_for", { name })} aria-pressed=${String(player.benched)}
          onClick=${() => set("benched", !player.benched)}>${t("host.players.bench")}<//>`}
      ${next !== index && html`
        <${Button} look="small quiet" icon="pass" aria-label=${move} title=${move} disabled=${teams[next].players.length >= MAX_PLAYERS}
          onClick=${() => edit((all) => all[next].players.push(...all[index].players.splice(place, 1)))} />`}
      ${!stays && teams[index].players.length > MIN_PLAYERS && html`
        <${Button} look="small quiet" icon="cross" aria-label=${t("pages.teams.remove_player", which)} onClick=${remove} />`}
    </div>
  `;
}

function Team(props) {
  const { teams, index, edit, inGame } = props;
  const team = teams[index];
  const number = index + 1;
  const remove = async () => {
    if (!team.players.some(isNamed) || (await mayRemove(teamName(teams, index)))) edit((all) => all.splice(index, 1));
  };
  const added = useRef();
  const add = () => {
    const player = newPlayer();
    added.current = player.id;
    edit((all) => all[index].players.push(player));
  };
  return html`
    <section class="panel team team-${index}" aria-label=${t("pages.teams.team", { number })}>
      <div class="top">
        <input aria-label=${t("pages.teams.team_name", { number })} placeholder=${t("pages.teams.team", { number })}
          maxlength=${MAX_NAME} value=${team.name} onInput=${(event) => edit((all) => (all[index].name = event.target.value))} />
        ${!inGame && teams.length > 2 && html`
          <${Button} look="small quiet" icon="cross" aria-label=${t("pages.teams.remove_team", { number })} onClick=${remove} />`}
      </div>
      ${team.players.map(({ id }, place) => html`<${Player} key=${id} ...${props} place=${place} focused=${id === added.current} />`)}
      ${isTooSmall(team) && html`<p class="error">${t("host.players.too_few")}</p>`}
      <${Button} key="add" look="small quiet" icon="plus" disabled=${team.players.length >= MAX_PLAYERS} onClick=${add}>
        ${t("pages.teams.add_player")}
      <//>
    </section>
  `;
}

/** `edit` takes a function that changes the list of teams. `inGame` has the ids of those who can only be benched. */
export const TeamEditor = (props) =>
  html`<div class="teams">${props.teams.map((_, index) => html`<${Team} ...${props} index=${index} />`)}</div>`;
