// Choosing what to practise.

import { fill, h, setTitle } from "../dom.js";
import { get } from "../server.js";

/** @param {{game: string, code: string, title: string, due: number | null}} offer */
function row({ game, code, title, due }) {
  const href = `/practice/round?${new URLSearchParams({ game, code })}`;
  const count = due === null ? "ready" : due ? `${due} due` : "nothing due";
  return h(
    "li",
    {},
    h(
      "a",
      { href, class: `spread ${code ? "indented" : "strong"}` },
      h("span", {}, title),
      h("span", { class: due === 0 ? "help" : "badge" }, count),
    ),
  );
}

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("Practice");
  const offers = await get("/api/practice", signal);
  fill(
    main,
    h(
      "section",
      { class: "card narrow" },
      h("h1", {}, "Practice"),
      h(
        "p",
        { class: "muted" },
        "Your own mistakes come here. What you solve comes back after a day, and then less and less often.",
      ),
      h("ul", { class: "rows" }, offers.map(row)),
    ),
  );
}
