// Forms in a dialog, their fields, and the ways to hand in a file.

import { Button, closeDialog, Dialog, html, t, useLayoutEffect, useRef, useState } from "./ui.js";
import { render } from "../vendor/preact.js";

/** Shows `Form` over the page. Resolves to what its `submit` returned, or to null if it was cancelled. */
export function openForm(Form, props) {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const onClose = (outcome) => {
      render(null, host);
      host.remove();
      resolve(outcome);
    };
    render(html`<${Form} ...${props} onClose=${onClose} />`, host);
  });
}

/** `submit` gets the named fields. If it fails, the form stays open with the reason, so nothing typed is lost. */
export function FormDialog({ title, look = "", action, dangerous, disabled, problem, submit, onClose, children }) {
  const [refusal, setRefusal] = useState("");
  const saving = useRef(null);
  useLayoutEffect(() => setRefusal(""), [disabled]);
  const save = async (event) => {
    const form = event.target;
    try {
      const result = await submit(Object.fromEntries(new FormData(form)));
      form.closest("dialog").close();
      return result;
    } catch (error) {
      setRefusal(error.message);
      saving.current = null;
      return null;
    }
  };
  const onSubmit = (event) => {
    event.preventDefault();
    saving.current ??= save(event);
  };
  // Escape does not stop a save that is under way, so the outcome is that save's.
  return html`
    <${Dialog} title=${title} look="decks-dialog ${look}" closeLabel=${null} onClose=${() => onClose(saving.current)}>
      <form class="stack" onSubmit=${onSubmit}>
        ${children}
        <footer class="stack">
          <p class="error" role="alert">${problem ?? refusal}</p>
          <div class="row">
            <${Button} type="submit" look=${dangerous ? "danger" : "good"} disabled=${disabled}>${action}<//>
            <${Button} autofocus=${dangerous} onClick=${closeDialog}>${t("pages.common.cancel")}<//>
          </div>
        </footer>
      </form>
    <//>
  `;
}

export const Field = ({ label, tag = "input", control, ...rest }) =>
  html`<label class="decks-field"><span>${label}</span><${tag} ref=${control} ...${rest} /></label>`;

/** `options` maps each value to its text. */
export function Select({ options, value, ...rest }) {
  const choices = Object.entries(options).map(([key, text]) => html`<option value=${key} selected=${key === value}>${text}</option>`);
  return html`<${Field} tag="select" ...${rest}>${choices}<//>`;
}

export function FileButton({ onFiles, ...rest }) {
  const picker = useRef();
  const pick = ({ target }) => {
    if (target.files.length) onFiles([...target.files]);
    target.value = ""; // So that the same file can be chosen again.
  };
  return html`
    <${Button} ...${rest} onClick=${() => picker.current.click()} />
    <input ref=${picker} type="file" hidden aria-label=${t("deck_page.file")} data-testid="deck-file" onChange=${pick} />
  `;
}

/** Hands `onFiles` the files dropped anywhere on the page. Returns whether some are being dragged over it. */
export function useDroppedFiles(onFiles) {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const follow = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return dragging;
}
