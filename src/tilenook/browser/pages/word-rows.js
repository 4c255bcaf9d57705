// What searches, quizzes and the list of cards share.

import { _ } from "../text.js";
import { el } from "../view.js";
import { button, REPEATS } from "../widgets.js";

const PAGE = 50;

/** A word between its hooks, as players write it. @param {import("../types.js").Entry} entry */
export function entryRow({ word, probability, front_hooks, back_hooks, definition }, mark = "") {
  /** @param {string} letters @param {string} title */
  const hooks = (letters, title) => letters && el("span.hooks", { title }, letters.toLowerCase());
  return el(
    "li",
    {},
    el(
      "p",
      {},
      hooks(front_hooks, _("Front hooks")),
      el("strong", {}, ` ${word} `),
      hooks(back_hooks, _("Back hooks")),
    ),
    mark
      ? el("span.badge", {}, mark)
      : el("span.help", { title: _("Probability") }, `#${probability}`),
    el("p.muted", {}, definition),
  );
}

/** For a State whose `rows` are some of `count`. @param {import("../page.js").Page} page */
export function pager(page) {
  const { count, skip, rows } = page.state;
  /** @param {string} label @param {number} to @param {boolean} disabled */
  const turn = (label, to, disabled) =>
    button(label, () => page.send("ShowRows", { skip: to }).then(() => scrollTo(0, 0)), {
      disabled,
    });
  const place = { first: skip + 1, last: skip + rows.length, count };
  return (
    rows.length < count &&
    el(
      "div.spread",
      REPEATS,
      turn(_("Previous page"), Math.max(skip - PAGE, 0), !skip),
      turn(_("Next page"), skip + PAGE, skip + PAGE >= count),
      el("span.help", {}, _("{first} to {last} of {count}", place)),
    )
  );
}
