// Choosing what to practise.

import { fill, h, setTitle } from "../dom.js";
import { get } from "../server.js";

/** @param {{game: string, code: string, title: string, status: string, isOpen: boolean}} offer */
function row({ game, code, title, status, isOpen }) {
  const href = `/practice/round?${new URLSearchParams({ game, code })}`;
  return h(
    "li",
    {},
    h(
      isOpen ? "a" : "div",
      { href: isOpen && href, class: `spread ${code ? "indented" : "strong"}` },
      h("span", {}, title),
      h("span", { class: isOpen ? "badge" : "help" }, status),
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
