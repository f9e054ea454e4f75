// A pasted list of names, shuffled into teams.

import { MODES } from "/texts.js";
import { isNamed, lineupOf, MAX_PLAYERS, MIN_PLAYERS, mostTeams, namesIn, playersCalled, shuffleInto, unusedName } from "../lib/lineup.js";
import { Field, FormDialog } from "../parts/form.js";
import { Stepper } from "../parts/stepper.js";
import { html, listed, t, useEffect, useRef, useState } from "../parts/ui.js";

export function PasteNames({ draft, edit, usualNames, onClose }) {
  const present = lineupOf(draft).flatMap((team) => team.players).filter(isNamed);
  const [text, setText] = useState(present.map((player) => `${player.name}\n`).join(""));
  const [wanted, setWanted] = useState(draft.teams.length);
  const box = useRef();
  useEffect(() => box.current.select(), []);
  const names = namesIn(text);
  const count = names.length;
  const together = count < 2 * MIN_PLAYERS && !MODES[draft.mode].two_teams_only;
  const least = together ? MIN_PLAYERS : 2 * MIN_PLAYERS;
  const room = mostTeams(draft.mode) * MAX_PLAYERS;
  const min = Math.max(2, Math.ceil(count / MAX_PLAYERS));
  const max = Math.min(mostTeams(draft.mode), Math.floor(count / MIN_PLAYERS));
  const teams = Math.max(min, Math.min(max, wanted));
  const submit = () =>
    edit((all) => {
      const players = playersCalled(names, all);
      all.together = together;
      all.circle.name ||= usualNames[0];
      if (together) return shuffleInto([all.circle], players);
      all.teams.splice(teams);
      while (all.teams.length < teams) all.teams.push({ name: unusedName(all.teams, usualNames), players: [] });
      return shuffleInto(all.teams, players);
    });
  const staying = playersCalled(names, draft).map(({ id }) => id);
  const leaving = (together ? draft.circle.players : draft.teams.flatMap((team) => team.players))
    .filter((player) => isNamed(player) && !staying.includes(player.id));
  const outcome = count < least ? t("host.names.too_few", { least }) : t(together ? "host.names.together" : "host.names.found", { count });
  return html`
    <${FormDialog} title=${t("host.names.title")} action=${t(together && count >= least ? "host.names.play_together" : "host.names.shuffle")}
      disabled=${count < least || count > room} problem=${count > room ? t("host.names.too_many", { most: room }) : undefined}
      submit=${submit} onClose=${onClose}>
      <${Field} tag="textarea" label=${t("host.names.label")} rows="8" autofocus control=${box}
        value=${text} onInput=${(event) => setText(event.target.value)} />
      <p role="status">${outcome}</p>
      ${leaving.length > 0 && html`<p class="muted">${t("host.names.leaving", { names: listed(leaving.map(({ name }) => name)) })}</p>`}
      ${min < max && html`<${Stepper} label=${t("host.names.teams")} min=${min} max=${max} value=${teams} onChange=${setWanted} />`}
    <//>
  `;
}
