// A timed game's clocks. The server's decide, and these only count on from its last word.

import { fill } from "./dom.js";
import { h } from "./view.js";

const TICK_MS = 200;

/** @param {import("./page.js").Page} page */
export function createClocks(page) {
  /** @type {HTMLElement[]} */
  const elements = [];
  /** @type {import("./types.js").Reading | null} */
  let reading = null;
  let [passed, tickedAt] = [0, 0];

  function tick() {
    // The server's clocks stop when a page has gone, so these do too.
    passed += page.isAway ? 0 : performance.now() - tickedAt;
    tickedAt = performance.now();
    for (const [seat, told] of reading?.seconds.entries() ?? []) {
      const isRunning = seat === reading?.running && !page.isAway;
      const left = told - (seat === reading?.running ? passed / 1000 : 0);
      const whole = Math.ceil(Math.abs(left));
      const text = `${left < 0 ? "−" : ""}${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
      elements[seat] ??= h("span", { role: "timer" });
      elements[seat].className = `clock ${left < 0 ? "over" : isRunning ? "running" : ""}`;
      if (elements[seat].textContent !== text) fill(elements[seat], text);
    }
  }

  const timer = setInterval(tick, TICK_MS);
  page.signal.addEventListener("abort", () => clearInterval(timer));
  /** Returns each seat's clock. @param {import("./types.js").Reading | null} latest */
  return (latest) => {
    if (latest !== reading) [reading, passed, tickedAt] = [latest, 0, performance.now()];
    tick();
    return elements;
  };
}
