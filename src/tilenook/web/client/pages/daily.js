// A day's puzzles, with the streak, the calendar and the text to share.

import { copyButton, fill, h, linkButton, setTitle } from "../dom.js";
import { get } from "../server.js";

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/** A link to each of a day's puzzles. The first that is still open stands out. @param {any} day */
export function puzzleLinks({ date, puzzles }) {
  const next = puzzles.find((/** @type {any} */ puzzle) => !puzzle.isOver);
  /** @param {any} puzzle */
  const link = (puzzle) =>
    h(
      "a",
      {
        class: `button ${puzzle === next ? "primary" : puzzle.isSolved ? "solved" : ""}`,
        href: `/daily/${date}/${puzzle.game}`,
      },
      h("strong", {}, puzzle.title),
      h("span", {}, puzzle.standing),
    );
  return h("div", { class: "puzzle-links" }, puzzles.map(link));
}

/** @param {string} text */
function shareCard(text) {
  const shown = h("pre", { class: "share-text" }, text);
  const copy = copyButton(shown);
  return h(
    "section",
    { class: "card narrow" },
    h("div", { class: "spread" }, h("h2", {}, "Share, with nothing given away"), copy),
    shown,
  );
}

/** @param {any} month @param {string} chosen */
function calendar({ title, earlier, later, days }, chosen) {
  /** @param {string | null} date @param {string} arrow @param {string} name */
  const turn = (date, arrow, name) =>
    date
      ? h("a", { class: "button", href: `/daily/${date}`, "aria-label": name }, arrow)
      : h("span");
  /** @param {any} day */
  const cell = (day) =>
    day?.date
      ? h(
          "a",
          {
            href: `/daily/${day.date}`,
            class: day.counts && "counts",
            "aria-label": day.said,
            "aria-current": day.date === chosen && "date",
          },
          day.number,
          h("small", {}, (day.counts ? "●" : "○").repeat(day.solved)),
        )
      : h("span", { class: "muted" }, day?.number);
  return [
    h(
      "div",
      { class: "month" },
      turn(earlier, "←", "The month before"),
      h("h2", {}, title),
      turn(later, "→", "The month after"),
    ),
    h(
      "div",
      { class: "calendar" },
      WEEKDAYS.map((name) => h("b", { "aria-hidden": "true" }, name)),
      days.map(cell),
    ),
  ];
}

/** @param {import("../main.js").Page} page */
export async function show({ main, part, signal }) {
  setTitle("Daily puzzles");
  const day = await get(part ? `/api/puzzles?date=${part}` : "/api/puzzles", signal);
  fill(
    main,
    h(
      "section",
      { class: "card narrow" },
      h("h1", {}, "Daily puzzles"),
      h(
        "p",
        { class: "muted" },
        `${day.title}.`,
        !day.isToday && " This day is past, so playing it now does not change your streak.",
      ),
      puzzleLinks(day),
      !day.isToday && h("div", { class: "actions" }, linkButton("Today's puzzles", "/daily")),
    ),
    day.share && shareCard(day.share),
    h(
      "section",
      { class: "card narrow" },
      h("p", { class: "strong" }, day.streak),
      calendar(day.month, day.date),
      h("p", { class: "help" }, `Each dot is a solved puzzle. ${day.rule}`),
    ),
  );
}
