// Choosing what to practise.

import { _ } from "../text.js";
import { el } from "../view.js";
import { link } from "../widgets.js";

/** @param {import("../types.js").TopicRow} topic */
function topicRow({ title, status, is_part, is_open, address }) {
  const parts = [el("span", {}, title), el(is_open ? "span.badge" : "span.help", {}, status)];
  const attributes = { href: is_open && address, class: is_part ? "indented" : "strong" };
  return el("li", {}, el(is_open ? "a.spread" : "div.spread", attributes, parts));
}

/** @param {import("../types.js").PracticeState} state */
export function draw({ title, topics, links }) {
  const about = _(
    "Your own mistakes come here. What you solve comes back before you would forget it, less and less often.",
  );
  return el(
    "section.card.narrow",
    {},
    el("h1", {}, title),
    el("p.muted", {}, about),
    el("ul.rows", {}, topics.map(topicRow)),
    el(
      "div.actions",
      {},
      links.map(({ label, address }) => link(label, address)),
    ),
  );
}
