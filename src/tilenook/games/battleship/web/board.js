// Battleship's board: placing the fleet, and then aiming and firing.

import { boardElement, HostLink, parseDraft } from "../../../browser/boards.js";
import { ARROWS, boardButton, clamp, fill } from "../../../browser/dom.js";
import { _, ngettext, sentences } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";
import { afloatElement } from "./afloat.js";
import { keptAim } from "./draft.js";
import { addHeat, addMarks, addShots, legendElements, pieceLooks } from "./looks.js";
import { createPlacing } from "./placing.js";
import { Sea } from "./sea.js";

/**
 * @typedef {import("./draft.js").Cell} Cell
 * @typedef {{cells: Cell[], pieces: import("./draft.js").Piece[], heat: [Cell, number][]}} Mark
 * @typedef {object} Position
 * @property {number} size
 * @property {number} seat
 * @property {string[]} rows
 * @property {boolean} isClassic
 * @property {string} toPlace
 * @property {import("./draft.js").Kinds} kinds
 * @property {import("./draft.js").Piece[]} fleet
 * @property {import("./draft.js").Piece[]} enemyFleet Empty until the game is over.
 * @property {import("./looks.js").Shot[]} shots
 * @property {import("./looks.js").Shot[]} incoming
 * @property {Cell[]} lastShots
 * @property {Cell[]} lastIncoming
 * @property {Cell[]} emptyWater
 * @property {number} shotsDue
 * @property {string} wholeFleet
 * @property {Record<string, number>} enemyLeft
 */

/** @param {import("../../../browser/boards.js").Host} host @returns {import("../../../browser/boards.js").Board} */
export function createBoard(host) {
  const link = new HostLink(host);
  const [element, aside, afloat] = [h("div.phase"), h("div.own-sea"), h("div")];
  const legend = h("div.legend", { "aria-hidden": "true" });
  const fireButton = boardButton("", fire, { class: "primary" });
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
  /** @type {Cell[]} */
  let pointed = [];
  /** @type {Cell | null} */
  let cursor = null;
  let [isActive, isOver] = [false, false];

  function keep() {
    link.keep({ seat: position.seat, ...(placing?.draft() ?? { aimed }) });
  }

  function makeSeas() {
    const target = new Sea(_("Your shots"), position.rows, position.isClassic);
    let isMouse = false;
    target.element.addEventListener("pointerdown", (event) => {
      isMouse = event.pointerType === "mouse";
    });
    // A click, unlike a pointer's own events, never comes of a pan or a pinch.
    target.element.addEventListener("click", (event) => {
      const cell = target.cellOf(event.target);
      // Only a finger's single shot takes two taps.
      const isRepeat = event.detail > 1 && (isMouse || position.shotsDue > 1);
      cursor = null;
      if (cell && !isRepeat) aim(cell, isMouse);
    });
    const tools = h("div.actions.tools", !host.inReview && fireButton, target.zoomButtons);
    return {
      target,
      own: new Sea(_("Your fleet"), position.rows, position.isClassic, { zooms: false }),
      element: boardElement("battleship", target.element, afloat, tools, legend),
    };
  }

  /** A finger aims first and fires second, so that it cannot slip. @param {Cell} cell @param {boolean} atOnce */
  function aim(cell, atOnce) {
    // One tap too many on the last shot must not replace its result.
    const isLastShot = position.lastShots.some((last) => `${last}` === `${cell}`);
    if (host.inReview || isOver || link.isPlaying || isLastShot) return;
    if (position.shots.some(([tried]) => `${tried}` === `${cell}`))
      return host.say(_("You have shot there already."));
    const others = aimed.filter((each) => `${each}` !== `${cell}`);
    const wasAimed = others.length < aimed.length;
    if (position.shotsDue > 1)
      aimed = wasAimed ? others : [...others, cell].slice(-position.shotsDue);
    else aimed = [cell];
    draw();
    if (position.shotsDue === 1 && (atOnce || wasAimed)) fire();
  }

  function fire() {
    if (!isActive) host.say(_("It is not your turn yet."));
    else if (aimed.length === position.shotsDue)
      link.play(aimed.map(([row, column]) => `${row + 1} ${column + 1}`).join(", "));
  }

  function draw() {
    if (!seas) return;
    const { kinds, shots, shotsDue, enemyFleet, lastShots } = position;
    const looks = addShots(pieceLooks(enemyFleet, kinds), shots, lastShots, kinds);
    for (const cell of position.emptyWater)
      looks.set(`${cell}`, { kind: "empty", said: _("empty, beside a sunk ship") });
    addHeat(looks, (marks.played ?? marks.better)?.heat ?? []);
    addMarks(looks, pointed, "pointed");
    addMarks(looks, marks.played?.cells ?? [], "played");
    addMarks(looks, marks.better?.cells ?? [], "better");
    addMarks(looks, aimed, "aimed");
    seas.target.draw(looks, cursor);
    const isAdvising = host.inReview || host.inPuzzle || marks.better;
    fill(legend, isAdvising && legendElements(looks, !host.inPuzzle));
    fill(fireButton, fireLabel(seas.target));
    fireButton.disabled = !isActive || aimed.length < shotsDue;
    fireButton.hidden = isOver;
    keep();
  }

  /** @param {Sea} sea */
  function fireLabel(sea) {
    const [[first], due] = [aimed, position.shotsDue];
    if (due <= 1)
      return first ? _("Fire at {cell}", { cell: sea.nameOf(first) }) : _("Choose a cell");
    if (aimed.length < due)
      return ngettext("Choose {n} more", "Choose {n} more", due - aimed.length);
    return ngettext("Fire {n} shot", "Fire {n} shots", due);
  }

  return {
    element,
    aside,
    touch: sentences(
      host.inGame && _("Drag a ship to move it, and tap it twice to turn it."),
      _("To shoot, click a cell, or tap it and then tap Fire."),
      !host.inPuzzle && _("Pinch a large map to zoom."),
    ),
    keys: sentences(
      _("With a keyboard, the arrows aim and Enter fires."),
      !host.inPuzzle && _("Space chooses a cell of a salvo, and + and − zoom."),
      host.inGame &&
        _(
          "To place your fleet, the arrows move a ship, R turns it, Space takes the next, X shuffles and Enter starts.",
        ),
    ),
    /** @param {Position} next @param {boolean} active */
    show(next, active, finished = false) {
      const key = (/** @type {Position} */ at) => `${[at.seat, at.shots.length, at.fleet]}`;
      if (finished || !position || key(next) !== key(position)) [aimed, placing] = [[], null];
      if (finished) cursor = null;
      [position, isActive, isOver, marks, pointed] = [next, active, finished, {}, []];
      if (next.toPlace && !host.inReview && !finished) {
        if (!placing) {
          placing = createPlacing(link, next, keep);
          fill(element, placing.element);
        }
        placing.setActive(active);
        return fill(aside);
      }
      seas ??= makeSeas();
      if (!element.contains(seas.element)) fill(element, seas.element);
      /** @type {import("./looks.js").Shot[]} */
      const incoming = next.incoming.map(([cell, mark]) => [cell, mark === "M" ? "M" : "H"]);
      const fleet = pieceLooks(next.fleet, next.kinds);
      seas.own.draw(addShots(fleet, incoming, next.lastIncoming, next.kinds), null);
      if (!aside.children.length && next.fleet.length)
        fill(aside, h("p.sea-title", _("Your fleet")), seas.own.element);
      fill(afloat, afloatElement(next, finished));
      draw();
    },
    restore(text) {
      if (placing) return placing.restore(parseDraft(text));
      if (!isOver) aimed = keptAim(parseDraft(text), position);
      draw();
    },
    mark(played, better) {
      [marks, aimed] = [{ played, better }, []];
      draw();
    },
    point(cells) {
      pointed = cells;
      draw();
      if (cells[0]) seas?.target.reveal(cells[cells.length >> 1] ?? cells[0]);
    },
    /** @param {Mark} mark */
    hint(mark) {
      if (placing) return placing.hint(mark.pieces);
      marks = { better: { ...mark, cells: [] } };
      [aimed, cursor] = [mark.cells, mark.cells[0] ?? null];
      draw();
      if (cursor) seas?.target.reveal(cursor);
      seas?.target.element.focus({ preventScroll: true });
    },
    press(event) {
      if (placing) return placing.press(event);
      const [step, middle, last] = [ARROWS[event.key], position.size >> 1, position.size - 1];
      const [row, column] = cursor ?? position.lastShots[0] ?? [middle, middle];
      const far = event.shiftKey ? 5 : 1;
      const isAimed = aimed.length === position.shotsDue && (position.shotsDue > 1 || !cursor);
      const zoom = { "+": 1.6, "-": 1 / 1.6 }[event.key];
      if (zoom) seas?.target.zoomBy(zoom);
      else if (isOver) return false;
      else if (step) {
        cursor = [clamp(row + far * step[0], 0, last), clamp(column + far * step[1], 0, last)];
        draw();
        seas?.target.reveal(cursor);
      } else if (event.key === "Enter" && isAimed) fire();
      else if (["Enter", " "].includes(event.key)) {
        cursor = [row, column];
        aim(cursor, true);
      } else return false;
      seas?.target.element.focus({ preventScroll: true });
      return true;
    },
  };
}
