// What a review says of one player's whole game.

import { chart } from "../chart.js";
import { button, h, linkButton } from "../dom.js";

/** @typedef {{at: number, grade: string, turn: string, move: string, loss: string, value: number}} Finding */

const FIRST_LISTED = 8;

/**
 * @param {any} review
 * @param {number} seat
 * @param {string} base
 * @param {(at: number) => void} goTo
 * @param {(seat: number) => void} follow
 */
export function summaryElements(review, seat, base, goTo, follow) {
  const player = review.players[seat];
  /** @type {[string[], string[], Finding[]]} */
  const [names, [accuracy, ...figures], worst] = [review.names, player.figures, player.worst];
  const graph = chart(review.graphTitle, [player.graph], ["First move", "Last move"], {
    top: review.graphTop,
    dots: worst.map(({ at, value, grade }) => ({ at: [at, value], kind: grade })),
    choose: goTo,
  });
  /** @param {{title?: string, text: string, at: number}} lesson */
  const told = ({ title, text, at }) => [
    title && h("h3", {}, title),
    h(
      "p",
      {},
      text,
      " ",
      button("Show me", () => goTo(at), { class: "plain" }),
    ),
  ];
  /** @param {Finding} finding */
  const row = ({ at, grade, turn, move, loss }) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "finding", onclick: () => goTo(at) },
        h("span", { class: `grade ${grade}` }, grade),
        h("span", {}, `${turn}: ${move}`),
        h("span", { class: "muted" }, loss),
      ),
    );
  const lessons = h(
    "section",
    { class: "card" },
    names.length > 1 &&
      h(
        "div",
        { class: "actions" },
        names.map((name, each) =>
          button(name, () => follow(each), { "aria-pressed": `${each === seat}` }),
        ),
      ),
    review.warnings.map((/** @type {string} */ warning) =>
      h("p", { class: "message mistake" }, warning),
    ),
    h(
      "div",
      { class: "spread" },
      h("h2", {}, player.isGraded ? "Lessons" : "No grades"),
      player.isGraded &&
        accuracy !== "-" &&
        h("p", { class: "accuracy" }, h("strong", {}, accuracy), " accuracy"),
    ),
    player.lessons.length
      ? h(
          "ol",
          { class: "numbered" },
          player.lessons.map((/** @type {any} */ each) => h("li", {}, told(each))),
        )
      : h("p", {}, player.noLesson),
    player.bestMoment && h("div", { class: "message good" }, told(player.bestMoment)),
    worst.length > 0 &&
      review.seats.includes(seat) &&
      linkButton("Try your worst moves again", `${base}/retry`, "primary wide"),
  );
  const details = [
    player.isGraded &&
      h(
        "section",
        { class: "card" },
        graph.element,
        h(
          "dl",
          { class: "figures" },
          figures.map((figure, n) =>
            h("div", {}, h("dt", {}, review.headings[n + 1]), h("dd", {}, figure)),
          ),
        ),
        h("p", { class: "help" }, review.luck, " ", review.level),
      ),
    worst.length > 0 &&
      h(
        "section",
        { class: "card" },
        h("h2", {}, "The costliest moves"),
        h("ol", { class: "rows" }, worst.slice(0, FIRST_LISTED).map(row)),
        worst.length > FIRST_LISTED &&
          h(
            "details",
            {},
            h("summary", {}, "More"),
            h("ol", { class: "rows" }, worst.slice(FIRST_LISTED).map(row)),
          ),
      ),
    player.words.length > 0 &&
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Words to learn"),
        h(
          "ul",
          {},
          player.words.map((/** @type {string} */ word) => h("li", {}, word)),
        ),
      ),
  ];
  return { lessons, details, pointAt: graph.pointAt };
}
