// The language of this device's screen. The server reads the choice from a cookie when a page loads its texts.

import { SCREEN_LANGUAGES } from "/texts.js";
import { html, t } from "./ui.js";

const COOKIE = "tabulis_chosen_language";
const GLOBE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z";

// The table view is often a second window of the laptop's browser. A page with a dialog open may hold typing.
const otherTabs = new BroadcastChannel(COOKIE);
otherTabs.onmessage = () => document.querySelector("dialog[open]") || location.reload();

/** As its speakers call it, so that they find it on a screen that they cannot read. */
function ownName(code) {
  const [first, ...rest] = new Intl.DisplayNames([code], { type: "language" }).of(code);
  return first.toLocaleUpperCase(code) + rest.join("");
}

function choose({ target }) {
  document.cookie = `${COOKIE}=${target.value}; path=/; samesite=lax`;
  otherTabs.postMessage(target.value);
  location.reload();
}

export function ScreenLanguage() {
  const chosen = SCREEN_LANGUAGES.find((code) => document.cookie.split("; ").includes(`${COOKIE}=${code}`));
  return html`
    <span class="button small screen-language" title=${t("screen_language.label")}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLOBE} /></svg>
      <select aria-label=${t("screen_language.label")} data-testid="screen-language" value=${chosen ?? ""} onChange=${choose}>
        <option value="">${t("screen_language.follow_browser")}</option>
        ${SCREEN_LANGUAGES.map((code) => html`<option value=${code} lang=${code}>${ownName(code)}</option>`)}
      </select>
    </span>
  `;
}
