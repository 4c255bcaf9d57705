// Choosing a lesson.

import { list, pageCard } from "../layout.js";
import { el } from "../view.js";

/** @param {import("../types.js").LessonRow} lesson */
function lessonRow({ title, status, is_suggested, address }) {
  const note = el(is_suggested ? "span.badge" : "span.help", {}, status);
  return el("li", el("a.spread", { href: address }, el("span", title), note));
}

/** @param {import("../types.js").LearnState} state */
export function draw({ title, about, lessons }) {
  const games = [...new Set(lessons.map(({ game }) => game))].map((name) => [
    el("h2", name),
    list(lessons.filter(({ game }) => game === name).map(lessonRow)),
  ]);
  return pageCard(title, el("p.muted", about), games);
}
