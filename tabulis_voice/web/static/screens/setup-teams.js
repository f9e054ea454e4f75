import { Button, html, Icon } from "../ui.js";

const MAX_TEAMS = 6;
const MAX_PLAYERS = 12;
const MAX_NAME = 40;
const TEAM_NAMES = ["Foxes", "Owls", "Otters", "Pandas", "Tigers", "Bees"];

const newPlayer = () => ({ id: crypto.randomUUID().replaceAll("-", ""), name: "", easier_cards: false });

/** Every player, under the name that the game will use. */
export function namedPlayers(teams) {
  return teams.flatMap((team) => team.players).map(({ id, name }, index) => ({ id, name: name.trim() || `Player ${index + 1}` }));
}

function Team({ draft, index, edit, voices }) {
  const team = draft.teams[index];
  const editTeam = (change) => edit((all) => change(all.teams[index]));
  const before = draft.teams.slice(0, index).flatMap((earlier) => earlier.players).length;
  return html`
    <section class="panel team team-${index}" aria-label="Team ${index + 1}">
      <div class="top">
        <input aria-label="Name of team ${index + 1}" placeholder="Team ${index + 1}" maxlength=${MAX_NAME} value=${team.name}
          onInput=${(event) => editTeam((it) => (it.name = event.target.value))} />
        ${draft.teams.length > 2 && html`
          <${Button} look="small quiet" icon="cross" aria-label="Remove team ${index + 1}" onClick=${() => edit((all) => all.teams.splice(index, 1))} />`}
      </div>
      ${team.players.map((player, place) => {
        const label = `Player ${before + place + 1}`;
        return html`
          <div class="player" key=${player.id}>
            <input aria-label="${label} name" placeholder=${label} maxlength=${MAX_NAME} value=${player.name}
              onInput=${(event) => editTeam((it) => (it.players[place].name = event.target.value))} />
            ${voices.includes(player.id) && html`<span class="known" role="img" aria-label="Voice known" title="Voice known"><${Icon} name="microphone" /></span>`}
            ${draft.mode !== "junior" && html`
              <${Button} look="small ${player.easier_cards ? "primary" : "quiet"}" icon="star" title="Easier cards, for a child"
                aria-label="Easier cards for ${label}" aria-pressed=${String(player.easier_cards)}
                onClick=${() => editTeam((it) => (it.players[place].easier_cards = !player.easier_cards))}>Easy<//>`}
            ${team.players.length > 2 && html`
              <${Button} look="small quiet" icon="cross" aria-label="Remove ${label}" onClick=${() => editTeam((it) => it.players.splice(place, 1))} />`}
          </div>`;
      })}
      <${Button} look="small quiet" icon="plus" disabled=${team.players.length >= MAX_PLAYERS}
        onClick=${() => editTeam((it) => it.players.push(newPlayer()))}>Add a player<//>
    </section>
  `;
}

export function Teams({ draft, edit, voices, onClear }) {
  const junior = draft.mode === "junior";
  const addTeam = () =>
    edit((all) => {
      const name = TEAM_NAMES.find((unused) => all.teams.every((team) => team.name !== unused));
      all.teams.push({ name, players: [newPlayer(), newPlayer()] });
    });
  return html`
    <section class="stack players" aria-label="Players">
      <div class="teams">
        ${draft.teams.map((_, index) => html`<${Team} draft=${draft} index=${index} edit=${edit} voices=${voices} />`)}
      </div>
      ${junior && draft.teams.length > 2 && html`<p class="error">Taboo Junior is for two teams. Remove the others.</p>`}
      <div class="row spread">
        <${Button} look="small" icon="plus" disabled=${junior || draft.teams.length >= MAX_TEAMS} onClick=${addTeam}>Add a team<//>
        <${Button} look="small quiet" icon="bin" title="Also deletes their voice prints" onClick=${onClear}>Clear players<//>
      </div>
    </section>
  `;
}
