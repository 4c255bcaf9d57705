// What a finished game did for the player. The coach's parts fill in when they are ready.

import { announce, fill, h, refill } from "./dom.js";
import { get, Refusal, sleep } from "./server.js";

/** @typedef {[label: string, value: string, note: string, tone: string]} Row */

/** @param {Row} row */
function rowElement([label, value, note, tone]) {
  return h(
    "div",
    { class: tone },
    h("dt", {}, label),
    h("dd", {}, value && h("bdi", {}, value), note && h("p", { class: "help" }, note)),
  );
}

/** @param {string} base @param {AbortSignal} signal */
export function endCard(base, signal) {
  const element = h("dl", { class: "findings" });
  let asking = new AbortController();

  /** @param {AbortSignal} wanted */
  async function follow(wanted) {
    for (;;) {
      const { rows, isDone } = await get(`${base}/api/card`, wanted);
      refill(element, [rows, turns], () => rows.map(rowElement));
      if (isDone) return announce(rows.map((/** @type {Row} */ r) => `${r[0]}: ${r[1]}`).join(" "));
      await sleep(500);
    }
  }

  let turns = 0;
  return {
    element,
    /** A game may go on after its end, and end again. @param {boolean} isOver */
    show(isOver) {
      asking.abort();
      asking = new AbortController();
      turns += 1;
      fill(element);
      const wanted = AbortSignal.any([signal, asking.signal]);
      if (isOver)
        follow(wanted).catch((error) => {
          if (wanted.aborted) return;
          if (!(error instanceof Refusal)) throw error;
          fill(element, rowElement(["Sorry", error.message, "", ""]));
        });
    },
  };
}
