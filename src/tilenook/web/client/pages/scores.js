// The score history, a set of rules at a time.

import { chart } from "../chart.js";
import {
  button,
  capitalised,
  confirmed,
  fill,
  formatted,
  h,
  linkButton,
  setTitle,
  tell,
} from "../dom.js";
import { go } from "../router.js";
import { get, post } from "../server.js";

/** @param {{score: number, about: string, accuracy: string, played: string, id: number | null, scoreId: number}} score */
function row({ score, about, accuracy, played, id, scoreId }) {
  async function remove() {
    const detail = "It will no longer count in your history, your records or your rating.";
    if (await confirmed(`Remove the score of ${formatted(score)}?`, "Remove", detail))
      post(`/api/scores/${scoreId}/remove`).then(
        () => go(location.pathname + location.search, { replace: true }),
        (error) => tell("The score was not removed", error.message),
      );
  }

  return h(
    "li",
    { class: "spread" },
    h(
      "div",
      {},
      h("p", {}, h("strong", {}, formatted(score)), accuracy && ` · accuracy ${accuracy}`),
      h("p", { class: "help" }, h("bdi", {}, about), ` · ${played}`),
    ),
    h(
      "div",
      { class: "actions" },
      id && linkButton("Review", `/game/${id}/review`),
      button("Remove", remove),
    ),
  );
}

/** @param {string} title @param {number[]} values @param {number} [top] */
function trend(title, values, top) {
  return (
    values.length > 1 &&
    chart(title, [values.map((value, n) => [n, value])], ["Oldest", "Latest"], { top }).element
  );
}

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("Scores");
  const query = new URLSearchParams(location.search);
  const [variant, skip] = [Number(query.get("variant")), Number(query.get("skip"))];
  const scores = await get(`/api/scores${location.search}`, signal);
  if (!scores.variants.length)
    return fill(
      main,
      h(
        "section",
        { class: "card narrow" },
        h("h1", {}, "Scores"),
        h("p", {}, "Finish a game, and its score will be here."),
      ),
    );
  const chooser = h(
    "select",
    { "aria-label": "Game and rules" },
    scores.variants.map((/** @type {string} */ name, /** @type {number} */ n) =>
      h("option", { selected: n === variant }, name),
    ),
  );
  chooser.addEventListener("change", () => go(`/scores?variant=${chooser.selectedIndex}`));
  fill(
    main,
    h(
      "section",
      { class: "card" },
      h("div", { class: "spread" }, h("h1", {}, "Scores"), chooser),
      h(
        "dl",
        { class: "figures" },
        Object.entries(scores.figures).map(([name, figure]) =>
          h("div", {}, h("dt", {}, name), h("dd", {}, `${figure}`)),
        ),
      ),
      scores.note && h("p", { class: "help" }, scores.note),
      h(
        "div",
        { class: "charts" },
        trend(`${capitalised(scores.metric)}, oldest first`, scores.trend),
        trend("Accuracy in reviewed games", scores.accuracies, 100),
      ),
    ),
    h(
      "section",
      { class: "card" },
      h("h2", {}, "History"),
      h("ul", { class: "rows" }, scores.rows.map(row)),
      h(
        "div",
        { class: "actions" },
        scores.hasMore &&
          linkButton("Older", `/scores?variant=${variant}&skip=${skip + scores.rows.length}`),
        Object.entries(scores.formats).map(([kind, title]) =>
          h(
            "a",
            {
              class: "button",
              href: `/api/export?${new URLSearchParams({ format: kind, variant: scores.variant })}`,
              download: true,
            },
            `Save as ${title}`,
          ),
        ),
      ),
    ),
  );
}
