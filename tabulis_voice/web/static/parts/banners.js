// What has gone wrong and what to do about it. Nothing here covers a button.

import { listen, send, useChannel } from "../lib/connection.js";
import { BROWSER_MICROPHONE } from "../lib/microphone.js";
import { useWakeLock } from "../lib/wake-lock.js";
import { Button, html, Icon, t, textsIn, useEffect, useState } from "./ui.js";

const TOAST_MS = { refused: 6000, notice: 20_000 };

const CALM = ["downloading", "may_sleep"];

function lostBanner({ restart_command: command, demo }) {
  const restart = demo ? "pages.banners.restart_demo" : "pages.banners.restart";
  const remedy = command ? t(restart, { command: html`<code>${command}</code>` }) : t("pages.banners.retrying");
  return { code: "lost", message: t("pages.banners.lost"), remedy };
}

/** What only this page can know. */
function usePageBanners({ game, role }) {
  const soundBlocked = useChannel("sound_blocked");
  const staysAwake = useWakeLock(Boolean(game) || role !== "laptop");
  // A turn has no room for advice.
  const advise = !staysAwake && role !== "laptop" && (!game || game.phase === "handover") && !sessionStorage.getItem("may_sleep");
  return [
    soundBlocked && { code: "sound_blocked", ...textsIn("pages.banners.sound_blocked") },
    advise && { code: "may_sleep", ...textsIn("pages.banners.may_sleep") },
  ];
}

export function Banners({ view, link }) {
  const { hearing } = view;
  const [hidden, setHidden] = useState([]);
  const fromPage = usePageBanners(view);
  const fromHearing = hearing?.banners ?? [];
  const all = link === "lost" ? [lostBanner(view)] : [...fromHearing, ...(view.banners ?? []), ...fromPage].filter(Boolean);
  const hide = ({ code }) => {
    if (code === "may_sleep") sessionStorage.setItem(code, "read");
    setHidden([...hidden, code]);
  };
  // A fault that goes away and comes back is news again.
  const codes = all.map((banner) => banner.code);
  useEffect(() => setHidden((before) => before.filter((code) => codes.includes(code))), [codes.join()]);
  const offerBrowser = (banner) => !view.demo && hearing?.microphone === null && banner === fromHearing[0];
  const isDownload = (banner) => banner.code === "downloading";
  return html`
    <div class="banners" aria-live="polite">
      ${link === "stalled" && html`<p class="banner stalled" data-testid="stalled"><${Icon} name="warning" /> ${t("pages.banners.stalled")}</p>`}
      ${all.filter((banner) => !hidden.includes(banner.code)).map((banner) => html`
        <div class="banner ${CALM.includes(banner.code) ? "calm" : ""}" key=${banner.code} data-testid="banner" data-code=${banner.code}>
          <${Icon} name=${isDownload(banner) ? "save" : "warning"} />
          <p><b>${banner.message}</b> ${banner.remedy}</p>
          ${isDownload(banner) && html`<progress value=${hearing.download_share ?? 0} aria-label=${t("pages.banners.download")} />`}
          ${offerBrowser(banner) && html`
            <${Button} look="small" id="use-browser-microphone" icon="microphone"
              onClick=${() => send("choose_microphone", { name: BROWSER_MICROPHONE })}>${t("pages.banners.use_browser")}<//>`}
          <${Button} look="small quiet" icon="cross" aria-label=${t("pages.banners.hide")}
            onClick=${() => hide(banner)} />
        </div>`)}
    </div>
  `;
}

export function Toast() {
  const [toast, setToast] = useState(null);
  useEffect(() => {
    for (const kind of Object.keys(TOAST_MS)) listen(kind, (text) => setToast({ kind, text }));
  }, []);
  useEffect(() => {
    const timer = toast && setTimeout(() => setToast(null), TOAST_MS[toast.kind]);
    return () => clearTimeout(timer);
  }, [toast]);
  return html`
    <div role="status">
      ${toast && html`
        <div class="toast ${toast.kind}" data-testid="toast">
          <p>${toast.text}</p>
          <${Button} look="small quiet" icon="cross" aria-label=${t("pages.banners.hide")} onClick=${() => setToast(null)} />
        </div>`}
    </div>
  `;
}
