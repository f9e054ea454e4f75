// The preview that comes before a file is saved as a deck, in setup and on the deck page.

import { CardPreview, usePreview } from "./card-preview.js";
import { Field, FormDialog, Select } from "./form.js";
import { LanguageSelect } from "./language-select.js";
import { html, t, textsIn, useLayoutEffect, useRef, useState } from "./ui.js";

export const MAX_DECK_NAME = 80;
const NAME_TAKEN = 409;
const ENCODINGS = { "": t("deck_page.import.any_encoding"), ...textsIn("deck_page.encodings") };

/** For `openForm`, which then resolves to the saved deck's name. */
export function ImportPreview({ file, usualLanguage = "en", onClose }) {
  const [choices, setChoices] = useState({ usual_language: usualLanguage });
  const [language, setLanguage] = useState(null);
  const [nameTaken, setNameTaken] = useState(false);
  const state = usePreview(file, choices);
  const { preview } = state;
  const nameInput = useRef();
  useLayoutEffect(() => {
    if (preview) nameInput.current.value ||= preview.name;
  }, [preview]);
  const choose = (choice) => setChoices({ ...choices, ...choice });
  const submit = async ({ name, replace = false }) => {
    try {
      return (await state.post("/import", { name, replace, language: language ?? preview.language })).name;
    } catch (error) {
      setNameTaken(error.status === NAME_TAKEN);
      nameInput.current?.focus();
      throw error;
    }
  };
  return html`
    <${FormDialog} title=${t("deck_page.import.title", { file: file.name })} action=${t("deck_page.import.save")}
      disabled=${!state.ready} problem=${state.problem} submit=${submit} onClose=${onClose}>
      <div class="decks-pair">
        <${Field} label=${t("deck_page.deck_name")} control=${nameInput} name="name" required maxlength=${MAX_DECK_NAME}
          onInput=${() => setNameTaken(false)} />
        ${preview && html`
          <${LanguageSelect} codes=${preview.languages} value=${language ?? preview.language} onChange=${(event) => setLanguage(event.target.value)} />`}
      </div>
      ${nameTaken && html`
        <label class="row"><input type="checkbox" name="replace" value="true" />${t("deck_page.import.replace")}</label>`}
      <${CardPreview} state=${state} choose=${choose}>
        <${Select} label=${t("deck_page.import.encoding")} options=${ENCODINGS} value=${choices.encoding}
          onChange=${(event) => choose({ encoding: event.target.value })} />
      <//>
    <//>
  `;
}
