// The question before anything that cannot be undone.

import { FormDialog, openForm } from "./form.js";
import { html } from "./ui.js";

const Question = ({ title, text, action, onClose }) => html`
  <${FormDialog} title=${title} action=${action} dangerous submit=${() => true} onClose=${onClose}>
    ${text && html`<p>${text}</p>`}
  <//>
`;

/** Resolves to true if the button named `action` was pressed. Cancel has the focus. */
export const askFirst = async ({ title, text, action }) => Boolean(await openForm(Question, { title, text, action }));
