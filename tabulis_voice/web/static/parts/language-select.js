// The language of a deck, by the name that the browser has for it.

import { LANGUAGE } from "/texts.js";
import { Select } from "./form.js";
import { html, t } from "./ui.js";

const names = new Intl.DisplayNames([LANGUAGE], { type: "language" });

export const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? names.of(code) : code);

export function LanguageSelect({ codes, ...rest }) {
  const options = codes.map((code) => [code, languageName(code)]).sort(([, one], [, other]) => one.localeCompare(other, LANGUAGE));
  return html`<${Select} label=${t("deck_page.language")} options=${Object.fromEntries(options)} ...${rest} />`;
}
