// Battleship's board: placing the fleet, and then aiming and firing.

import { ARROWS, button, clamp, fill, h, range } from "../../../web/client/dom.js";
import { addHeat, addMarks, addShots, legendElements, pieceLooks } from "./looks.js";
import { createPlacing } from "./placing.js";
import { Sea } from "./sea.js";

/**
 * @typedef {import("./sea.js").Cell} Cell
 * @typedef {{cells: Cell[], pieces: import("./looks.js").Piece[], heat: [Cell, number][]}} Mark
 * @typedef {object} Position
 * @property {number} size
 * @property {number} seat
 * @property {string[]} rows
 * @property {boolean} isClassic
 * @property {string} toPlace
 * @property {import("./looks.js").Kinds} kinds
 * @property {import("./looks.js").Piece[]} fleet
 * @property {import("./looks.js").Piece[]} enemyFleet Empty until the game is over.
 * @property {import("./looks.js").Shot[]} shots
 * @property {import("./looks.js").Shot[]} incoming
 * @property {Cell[]} lastShots
 * @property {Cell[]} lastIncoming
 * @property {Cell[]} emptyWater
 * @property {number} shotsDue
 * @property {string} wholeFleet
 * @property {Record<string, number>} enemyLeft
 */

const SHOOTING = "To shoot, click a cell, or tap it and then tap Fire.";
const AIMING = "With a keyboard, the arrows aim and Enter fires.";

export function picture() {
  const sea = new Sea("picture", [..."ABCDE"], true);
  const kinds = {
    3: {
      title: "",
      shapes: [
        range(3).map((n) => /** @type {Cell} */ ([0, n])),
        range(3).map((n) => /** @type {Cell} */ ([n, 0])),
      ],
    },
  };
  const looks = pieceLooks(
    [
      ["3", [1, 0], 0],
      ["3", [2, 4], 90],
    ],
    kinds,
  );
  sea.draw(
    addShots(
      looks,
      [
        [[1, 1], "H"],
        [[1, 2], "H"],
        [[3, 1], "M"],
        [[0, 3], "M"],
        [[4, 2], "M"],
      ],
      [],
      kinds,
    ),
    null,
  );
  sea.grid.removeAttribute("tabindex");
  sea.grid.classList.add("bare");
  return sea.grid;
}

/** @param {import("../../../web/client/boards.js").Host} host @returns {import("../../../web/client/boards.js").Board} */
export function createBoard(host) {
  const [element, aside, afloat] = [
    h("div", { class: "battleship" }),
    h("div", { class: "own-sea" }),
    h("div", { class: "afloat", role: "img" }),
  ];
  const legend = h("div", { class: "legend", "aria-hidden": "true" });
  const fireButton = button("Fire", fire, { class: "primary" });
  /** @type {Position} */
  let position;
  /** @type {{target: Sea, own: Sea, element: HTMLElement} | null} */
  let seas = null;
  /** @type {ReturnType<typeof createPlacing> | null} */
  let placing = null;
  /** @type {{played?: Mark | null, better?: Mark | null}} */
  let marks = {};
  /** @type {Cell[]} */
  let aimed = [];
  /** @type {Cell | null} */
  let cursor = null;
  let [isActive, isOver] = [false, false];

  function makeSeas() {
    const target = new Sea("Your shots", position.rows, position.isClassic);
    let pointer = "";
    target.grid.addEventListener("pointerdown", (event) => {
      pointer = event.pointerType;
    });
    // A click, unlike a pointer's own events, never comes of a pan or a pinch.
    target.grid.addEventListener("click", (event) => {
      const at = /** @type {HTMLElement} */ (event.target).dataset.at;
      cursor = null;
      if (at)
        aim(
          [Math.floor(Number(at) / position.size), Number(at) % position.size],
          pointer === "mouse",
        );
    });
    const controls = h(
      "div",
      { class: "actions tools" },
      !host.inReview && fireButton,
      target.zoomButtons,
    );
    return {
      target,
      own: new Sea("Your fleet", position.rows, position.isClassic, { zooms: false }),
      element: h("div", {}, afloat, target.element, controls, legend),
    };
  }

  /** A finger aims first and fires second, so that it cannot slip. @param {Cell} cell @param {boolean} atOnce */
  function aim(cell, atOnce) {
    if (host.inReview || isOver) return;
    if (position.shots.some(([tried]) => `${tried}` === `${cell}`))
      return host.say("You have shot there already.");
    const others = aimed.filter((each) => `${each}` !== `${cell}`);
    const wasAimed = others.length < aimed.length;
    if (position.shotsDue > 1)
      aimed = wasAimed ? others : [...others, cell].slice(-position.shotsDue);
    else aimed = [cell];
    draw();
    if (position.shotsDue === 1 && (atOnce || wasAimed)) fire();
  }

  function fire() {
    if (!isActive) host.say("It is not your turn yet.");
    else if (aimed.length === position.shotsDue)
      host.play(aimed.map(([row, column]) => `${row + 1} ${column + 1}`).join(", "));
  }

  function draw() {
    if (!seas) return;
    const { kinds, shots, shotsDue, enemyFleet, lastShots } = position;
    const looks = addShots(pieceLooks(enemyFleet, kinds), shots, lastShots, kinds);
    for (const cell of position.emptyWater)
      looks.set(`${cell}`, { kind: "empty", said: "empty, beside a sunk ship" });
    addHeat(looks, (marks.played ?? marks.better)?.heat ?? []);
    addMarks(looks, marks.played?.cells ?? [], "played");
    addMarks(looks, marks.better?.cells ?? [], "better");
    addMarks(looks, aimed, "aimed");
    seas.target.draw(looks, cursor);
    const isAdvising = host.inReview || host.inPuzzle || marks.better;
    fill(legend, isAdvising && legendElements(looks, !host.inPuzzle));
    const [first] = aimed;
    const wanted = shotsDue > 1 ? `Choose ${shotsDue - aimed.length} more` : "Choose a cell";
    fill(
      fireButton,
      !first || aimed.length < shotsDue
        ? wanted
        : shotsDue > 1
          ? `Fire ${shotsDue} shots`
          : `Fire at ${seas.target.nameOf(first)}`,
    );
    fireButton.disabled = !isActive || aimed.length < shotsDue;
    fireButton.hidden = isOver;
  }

  function drawAfloat() {
    const { isClassic, wholeFleet, enemyLeft, kinds } = position;
    const left = [...new Set(wholeFleet)].map((kind) => ({ kind, count: enemyLeft[kind] ?? 0 }));
    const ships = [...wholeFleet].map((kind, at) => {
      const isSunk = at - wholeFleet.indexOf(kind) >= (enemyLeft[kind] ?? 0);
      return h("span", { class: `small-ship ${isSunk ? "sunk" : ""}`, "--length": kind }, kind);
    });
    /** @param {string} kind */
    const shape = (kind) =>
      h(
        "span",
        { class: "small-shape" },
        kinds[kind]?.shapes[0]?.map(([r, c]) => h("i", { "--row": r + 3, "--column": c + 3 })),
      );
    fill(
      afloat,
      isClassic
        ? [isOver ? "Their fleet:" : "To find:", ...ships]
        : [
            h("span", { class: "caption" }, `Cells ${isOver ? "never" : "still to"} hit:`),
            ...left.map(({ kind, count }) =>
              h("span", { class: count ? "" : "sunk" }, shape(kind), `${kind}: ${count}`),
            ),
          ],
    );
    const told = left.map(
      ({ kind, count }) => `${count} ${isClassic ? "" : "cells of "}${kinds[kind]?.title}`,
    );
    afloat.ariaLabel = `Left to find: ${told.join(", ")}`;
  }

  return {
    element,
    aside,
    touch: host.inPuzzle
      ? SHOOTING
      : `Drag a ship to move it, and tap it twice to turn it. ${SHOOTING} Pinch a large map to zoom.`,
    keys: host.inPuzzle
      ? AIMING
      : `${AIMING} Space chooses a cell of a salvo, and + and − zoom. To place your fleet, the arrows move a ship, R turns it, Space takes the next, X shuffles and Enter starts.`,
    /** @param {Position} next @param {boolean} active */
    show(next, active, finished = false) {
      const key = (/** @type {Position} */ at) => `${[at.seat, at.shots.length, at.fleet]}`;
      if (finished || !position || key(next) !== key(position)) [aimed, placing] = [[], null];
      if (finished) cursor = null;
      [position, isActive, isOver, marks] = [next, active, finished, {}];
      if (next.toPlace && !host.inReview && !finished) {
        if (!placing) {
          placing = createPlacing(host, next);
          fill(element, placing.element);
        }
        placing.setActive(active);
        return fill(aside);
      }
      seas ??= makeSeas();
      if (!element.contains(seas.element)) fill(element, seas.element);
      seas.own.draw(
        addShots(
          pieceLooks(next.fleet, next.kinds),
          next.incoming.map(([cell, mark]) => [cell, mark === "M" ? "M" : "H"]),
          next.lastIncoming,
          next.kinds,
        ),
        null,
      );
      if (!aside.children.length && next.fleet.length)
        fill(aside, h("p", { class: "sea-title" }, "Your fleet"), seas.own.element);
      drawAfloat();
      draw();
    },
    mark(played, better) {
      [marks, aimed] = [{ played, better }, []];
      draw();
    },
    /** @param {Mark} mark */
    hint(mark) {
      if (placing) return placing.hint(mark.pieces);
      [marks, aimed, cursor] = [
        { better: { ...mark, cells: [] } },
        mark.cells,
        mark.cells[0] ?? null,
      ];
      draw();
      if (cursor) seas?.target.reveal(cursor);
      seas?.target.grid.focus({ preventScroll: true });
    },
    press(event) {
      if (placing) return placing.press(event);
      const [step, middle, last] = [ARROWS[event.key], position.size >> 1, position.size - 1];
      const [[row, column], far] = [
        cursor ?? position.lastShots[0] ?? [middle, middle],
        event.shiftKey ? 5 : 1,
      ];
      const zoom = { "+": 1.6, "-": 1 / 1.6 }[event.key];
      if (zoom) seas?.target.zoomBy(zoom);
      else if (isOver) return false;
      else if (step) {
        cursor = [clamp(row + far * step[0], 0, last), clamp(column + far * step[1], 0, last)];
        draw();
        seas?.target.reveal(cursor);
      } else if (
        event.key === "Enter" &&
        aimed.length === position.shotsDue &&
        (position.shotsDue > 1 || !cursor)
      )
        fire();
      else if (["Enter", " "].includes(event.key)) {
        cursor = [row, column];
        aim(cursor, true);
      } else return false;
      seas?.target.grid.focus({ preventScroll: true });
      return true;
    },
  };
}
