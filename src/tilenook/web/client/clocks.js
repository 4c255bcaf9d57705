// A timed game's clocks. The server's decide, and these only count on from its last word.

import { fill, h } from "./dom.js";

/** @typedef {{seconds: number[], running: number | null}} Reading */

/** @param {AbortSignal} signal */
export function createClocks(signal) {
  /** @type {HTMLElement[]} */
  const elements = [];
  /** @type {Reading | null} */
  let reading = null;
  let heardAt = 0;

  function tick() {
    for (const [seat, told] of reading?.seconds.entries() ?? []) {
      const isRunning = seat === reading?.running;
      const left = told - (isRunning ? (performance.now() - heardAt) / 1000 : 0);
      const whole = Math.ceil(Math.abs(left));
      const text = `${left < 0 ? "−" : ""}${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
      elements[seat] ??= h("span", { role: "timer" });
      elements[seat].className = `clock ${left < 0 ? "over" : isRunning ? "running" : ""}`;
      if (elements[seat].textContent !== text) fill(elements[seat], text);
    }
  }

  const timer = setInterval(tick, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    elements,
    /** @param {Reading | null} next */
    set(next) {
      [reading, heardAt] = [next, performance.now()];
      tick();
    },
  };
}
