// Choosing what to practise.

import { links } from "../controls.js";
import { actions, list, pageCard } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").TopicRow} topic */
function topicRow({ title, status, is_part, is_open, address }) {
  const parts = [el("span", title), el(is_open ? "span.badge" : "span.help", {}, status)];
  const attributes = { href: is_open && address, class: is_part ? "indented" : "strong" };
  return el("li", el(is_open ? "a.spread" : "div.spread", attributes, parts));
}

/** @param {import("../types.js").PracticeState} state */
export function draw({ title, topics, links: others }) {
  const about = _(
    "Your own mistakes come here. What you solve comes back before you would forget it, less and less often.",
  );
  return pageCard(title, el("p.muted", about), list(topics.map(topicRow)), actions(links(others)));
}
