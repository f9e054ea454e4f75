// A whole number, typed or stepped.

import { Button, html, t, useState } from "./ui.js";

/** `stepAt` gives the size of the steps round a value. A step lands on a multiple of it, wherever it starts. */
export function Stepper({ label, value, min, max, stepAt = () => 1, onChange }) {
  // Half-typed text stays in the box, while the setting keeps its last good value.
  const [typed, setTyped] = useState(null);
  const set = (number) => onChange(Math.max(min, Math.min(max, Math.round(number))));
  const type = ({ target }) => {
    setTyped(target.value);
    if (target.value !== "") set(Number(target.value));
  };
  const [down, up] = [stepAt(value - 1), stepAt(value)];
  return html`
    <div class="stepper" data-repeats>
      <span aria-hidden="true"><bdi>${label}</bdi></span>
      <${Button} look="small" icon="minus" tabindex="-1" aria-label=${t("pages.options.less", { label })}
        disabled=${value <= min} onClick=${() => set((Math.ceil(value / down) - 1) * down)} />
      <input type="number" aria-label=${label} min=${min} max=${max} value=${typed ?? value} onInput=${type} onBlur=${() => setTyped(null)} />
      <${Button} look="small" icon="plus" tabindex="-1" aria-label=${t("pages.options.more", { label })}
        disabled=${value >= max} onClick=${() => set((Math.floor(value / up) + 1) * up)} />
    </div>
  `;
}
