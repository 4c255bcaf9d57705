// A word in a list, as searches and quizzes show it.

import { _ } from "../text.js";
import { el } from "../view.js";

/** A word between its hooks, as players write it. @param {import("../types.js").Entry} entry */
export function entryRow({ word, probability, front_hooks, back_hooks, definition }, mark = "") {
  /** @param {string} letters @param {string} title */
  const hooks = (letters, title) => letters && el("span.hooks", { title }, letters.toLowerCase());
  const [front, back] = [hooks(front_hooks, _("Front hooks")), hooks(back_hooks, _("Back hooks"))];
  return el(
    "li",
    el("p", front, el("strong", ` ${word} `), back),
    mark ? el("span.badge", mark) : el("span.help", { title: _("Probability") }, `#${probability}`),
    el("p.muted", definition),
  );
}
