// The small building blocks of every screen. Preact puts all values into the page as text.

import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact-hooks.js";
import { ICONS } from "./icons.js";

export const html = htm.bind(h);
export { useEffect, useLayoutEffect, useRef, useState };

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

/** `shortcut` is the key that presses it; see keys.js. */
export function Button({ look = "", icon, shortcut, id, children, ...rest }) {
  return html`
    <button type="button" class=${look} aria-keyshortcuts=${shortcut} data-testid=${id} ...${rest}>
      ${icon && html`<${Icon} name=${icon} />`}
      ${children && html`<span>${children}</span>`}
      ${shortcut && children && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
    </button>
  `;
}

export function Dialog({ title, onClose, closeLabel = "Close", children }) {
  const element = useRef();
  useLayoutEffect(() => element.current.showModal(), []);
  return html`
    <dialog ref=${element} aria-label=${title} onClose=${onClose}>
      <div class="stack">
        <div class="row spread">
          <h2>${title}</h2>
          <${Button} look="small" onClick=${() => element.current.close()}>${closeLabel}<//>
        </div>
        ${children}
      </div>
    </dialog>
  `;
}

/** A checkbox, or with `group` a radio button, that looks like a tile. */
export function Chip({ group, checked, onChange, look = "", children }) {
  return html`
    <label class="chip ${look}">
      <input
        type=${group ? "radio" : "checkbox"}
        name=${group}
        checked=${checked}
        onChange=${(event) => onChange(event.target.checked)}
      />
      ${children}
    </label>
  `;
}

export function Choices({ legend, look = "row", children }) {
  return html`<fieldset><legend>${legend}</legend><div class=${look}>${children}</div></fieldset>`;
}

export const classes = (...names) => names.filter(Boolean).join(" ");
export const signed = (points) => (points > 0 ? `+${points}` : minus(points));
export const minus = (number) => String(number).replace("-", "−");
export const plural = (count, noun) => `${minus(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
export const playersOf = (game) => game.teams.flatMap((team) => team.players);
export const nameOf = (game, id) => playersOf(game).find((player) => player.id === id)?.name;
export const teamOf = (game, id) => game.teams.findIndex((team) => team.players.some((one) => one.id === id));
