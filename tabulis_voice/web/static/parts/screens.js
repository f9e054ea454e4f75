// The table view for a TV, and each player's code for joining by phone.

import { send } from "../connection.js";
import { useJson } from "../fetching.js";
import { namedPlayers } from "../screens/setup-teams.js";
import { Button, Chip, Choices, Dialog, html, playersOf, useState } from "../ui.js";

const TV = { id: "table", name: "TV or tablet" };

export function ScreensDialog({ view, onClose }) {
  const [address, setAddress] = useState("");
  const [chosen, setChosen] = useState(null);
  const phones = useJson(`/api/phones?${new URLSearchParams({ address })}`, view.renewals);
  const holders = [...(view.game ? playersOf(view.game) : namedPlayers(view.preferences.teams)), TV];
  const holder = holders.find(({ id }) => id === chosen) ?? holders[0];
  const code = phones?.codes[holder.id];
  return html`
    <${Dialog} title="More screens" onClose=${onClose}>
      <p>
        <a href="/table" target="_blank">Open the table view</a> and drag it to a TV. It shows the timer, the
        score, the board and the drawing, and never a card.
      </p>
      ${phones?.addresses === null && html`<p>For phones, start the game with <code>tabulis --phones</code>.</p>`}
      ${phones?.addresses?.length === 0 && html`<p class="error">This computer is on no network. Join one and start the game again.</p>`}
      ${code && html`
        <div class="joining">
          <${Choices} legend="Whose phone?" look="stack">
            ${holders.map(({ id, name }) => html`
              <${Chip} group="holder" checked=${id === holder.id} onChange=${() => setChosen(id)}>
                <bdi>${name}</bdi>${view.phones_joined.includes(id) && html`<small>joined</small>`}
              <//>`)}
          <//>
          <div class="stack">
            <img src=${code.qr} alt="QR code for ${holder.name}" />
            <code data-testid="join-link">${code.link}</code>
            <p class="muted">Scan it on the same Wi-Fi. Whoever has this code plays as <bdi>${holder.name}</bdi>.</p>
            <${Button} look="small" onClick=${() => send("renew_token", { player: holder.id })}>New code<//>
            ${phones.addresses.length > 1 && html`
              <label class="row">Network address
                <select value=${address || phones.addresses[0]} onChange=${(event) => setAddress(event.target.value)}>
                  ${phones.addresses.map((one) => html`<option>${one}</option>`)}
                </select>
              </label>`}
          </div>
        </div>`}
    <//>
  `;
}
