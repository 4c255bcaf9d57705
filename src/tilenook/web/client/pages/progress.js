// Records, ratings and habits, a game at a time.

import { fill, h, linkButton, setTitle } from "../dom.js";
import { get } from "../server.js";

/**
 * @typedef {import("../end-card.js").Row} Row
 * @typedef {{title: string, text: string, ladder: [string, string][], rows: Row[]}} Section
 */

/** @param {Row} row */
function rowElement([label, value, note, tone]) {
  return h(
    "li",
    { class: `measure ${tone}` },
    h("span", {}, label),
    h("div", {}, h("strong", {}, value), note && h("p", { class: "help" }, h("bdi", {}, note))),
  );
}

/** @param {Section} section @param {string} you */
function sectionElement({ title, text, ladder, rows }, you) {
  /** @param {[string, string]} place */
  const rung = ([name, value]) =>
    h(
      "li",
      { "aria-current": name === you && "true" },
      h("span", {}, name),
      h("strong", {}, value),
    );
  return h(
    "section",
    { class: "card" },
    h("h2", {}, title),
    text && h("p", {}, text),
    ladder.length > 0 &&
      h("ol", { class: "ladder", "aria-label": "You among the bots" }, ladder.map(rung).reverse()),
    rows.length > 0 && h("ul", { class: "rows" }, rows.map(rowElement)),
  );
}

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("Progress");
  const progress = await get(`/api/progress${location.search}`, signal);
  fill(
    main,
    h(
      "section",
      { class: "card" },
      h("div", { class: "spread" }, h("h1", {}, "Progress"), linkButton("Scores", "/scores")),
      h(
        "nav",
        { class: "actions games-to-show", "aria-label": "Game" },
        Object.entries(progress.games).map(([name, title]) =>
          h(
            "a",
            {
              class: `button ${name === progress.game ? "primary" : ""}`,
              href: `/progress?game=${name}`,
              "aria-current": name === progress.game && "page",
            },
            title,
          ),
        ),
      ),
      h("p", { class: "muted" }, progress.about),
    ),
    h(
      "div",
      { class: "progress" },
      progress.sections.map((/** @type {Section} */ each) => sectionElement(each, progress.you)),
    ),
  );
}
