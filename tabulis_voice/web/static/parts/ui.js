// What every screen is built with: markup, hooks, texts and the smallest parts. Preact shows all values as text.

import { ICONS } from "../lib/icons.js";
import "../lib/presses.js";
import { t } from "../lib/texts.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

export * from "../lib/texts.js";
export { useEffect, useLayoutEffect, useRef, useState };
export const html = htm.bind(h);
export const classes = (...names) => names.filter(Boolean).join(" ");

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/** `shortcut` is the key that presses it; see keys.js. */
export const Button = ({ look = "", icon, shortcut, id, children, ...rest }) => html`
  <button type="button" class=${look} aria-keyshortcuts=${shortcut} data-testid=${id} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}
    ${children && html`<span>${children}</span>`}
    ${shortcut && children && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
  </button>
`;

export const closeDialog = (event) => event.target.closest("dialog").close();

/** With a `closeLabel` of null, the content brings its own way out. */
export function Dialog({ title, look, onClose, closeLabel = t("pages.common.close"), children }) {
  const element = useRef();
  useLayoutEffect(() => element.current.showModal(), []);
  return html`
    <dialog ref=${element} class=${look} aria-label=${title} onClose=${onClose}>
      <div class="stack">
        <div class="row spread">
          <h2>${title}</h2>
          ${closeLabel && html`<${Button} look="small" onClick=${closeDialog}>${closeLabel}<//>`}
        </div>
        ${children}
      </div>
    </dialog>
  `;
}

/** A checkbox, or with `group` a radio button, that looks like a tile. */
export const Chip = ({ group, checked, onChange, look = "", children }) => html`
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

export const Choices = ({ legend, look = "row", children }) =>
  html`<fieldset><legend>${legend}</legend><div class=${look}>${children}</div></fieldset>`;

export const Message = ({ title, text, children }) => html`
  <main class="message stack">
    <img src="/static/styles/logo.svg" alt="" />
    <h1>${title}</h1>
    <p>${text}</p>
    ${children}
  </main>
`;
