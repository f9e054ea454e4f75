// The table view for a TV, and each player's code for joining by phone.

import { send } from "../lib/connection.js";
import { namedPlayers, playersOf } from "../lib/game.js";
import { lineupOf } from "../lib/lineup.js";
import { useJson } from "../lib/requests.js";
import { Button, Chip, Choices, Dialog, html, t, useState } from "./ui.js";

const TV = { id: "table", name: t("pages.screens.tv") };

function PhonesSwitch({ on }) {
  const [problem, setProblem] = useState("");
  const flip = async () => {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ on: !on }) };
    const answer = await fetch("/api/phones", request).then((response) => response.json()).catch(() => ({ problem: t("pages.banners.lost") }));
    setProblem(answer.problem ?? "");
  };
  return html`
    <div class="row spread">
      <p>${t(on ? "host.phones.are_on" : "host.phones.are_off")}</p>
      <${Button} look=${on ? "small" : "good"} icon="phone" id="switch-phones" data-about=${String(on)} onClick=${flip}>
        ${t(on ? "host.phones.switch_off" : "host.phones.switch_on")}
      <//>
    </div>
    ${problem && html`<p class="error" role="alert">${problem}</p>`}
  `;
}

export function ScreensDialog({ view, onClose }) {
  const [address, setAddress] = useState("");
  const [chosen, setChosen] = useState(null);
  const phones = useJson(`/api/phones?${new URLSearchParams({ address })}`, view.renewals);
  const holders = [TV, ...(view.game ? playersOf(view.game) : namedPlayers({ teams: lineupOf(view.preferences) }))];
  const holder = holders.find(({ id }) => id === chosen) ?? holders[1] ?? TV;
  const code = phones?.codes[holder.id];
  return html`
    <${Dialog} title=${t("pages.screens.title")} onClose=${onClose}>
      <p>${t("pages.screens.table_view", { open: html`<a href="/table" target="_blank">${t("pages.screens.open_table_view")}</a>` })}</p>
      ${phones && html`<${PhonesSwitch} on=${phones.addresses !== null} />`}
      ${phones?.addresses?.length === 0 && html`<p class="error">${t("pages.screens.no_network")}</p>`}
      ${code && html`
        <div class="joining">
          <${Choices} legend=${t("pages.screens.whose")} look="holders">
            ${holders.map(({ id, name }) => html`
              <${Chip} group="holder" checked=${id === holder.id} onChange=${() => setChosen(id)}>
                <bdi>${name}</bdi>${view.phones_joined.includes(id) && html`<small>${t("pages.screens.joined")}</small>`}
              <//>`)}
          <//>
          <div class="stack">
            <img src=${code.qr} alt=${t("pages.screens.code", { name: holder.name })} />
            <code data-testid="join-link">${code.link}</code>
            <p class="muted">${t("pages.screens.scan", { name: html`<bdi>${holder.name}</bdi>` })}</p>
            <${Button} look="small" onClick=${() => send("renew_token", { player: holder.id })}>${t("pages.screens.new_code")}<//>
            ${phones.addresses.length > 1 && html`
              <label class="row">${t("pages.screens.address")}
                <select value=${address || phones.addresses[0]} onChange=${(event) => setAddress(event.target.value)}>
                  ${phones.addresses.map((one) => html`<option>${one}</option>`)}
                </select>
              </label>`}
          </div>
        </div>`}
    <//>
  `;
}
