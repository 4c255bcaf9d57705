// 2048's board. The server says where each tile goes, and this glides them there.

import { boardElement, measured } from "../../../browser/boards.js";
import { boardButton, fill, range } from "../../../browser/dom.js";
import { follow } from "../../../browser/dragging.js";
import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {object} Position
 * @property {number[][]} board
 * @property {Cell | null} newest
 * @property {[tile: number, from: Cell, to: Cell][]} trips Empty unless one move led here.
 * @property {boolean} canContinue
 * @typedef {{move: string, board: number[][] | null}} Mark A move, and the board before its new tile.
 */

/** @type {Record<string, string | undefined>} */
const KEYS = {
  ArrowLeft: "left",
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
  a: "left",
  w: "up",
  d: "right",
  s: "down",
};
/** @type {Record<string, string | undefined>} */
const ARROWS = { left: "←", up: "↑", right: "→", down: "↓" };
const SWIPE_PIXELS = 20;
const PATIENCE_MS = 3000;

/** @param {number} tile @param {Cell} cell @param {string} effect */
export function tileElement(tile, [row, column], effect = "") {
  const look = {
    "data-rank": Math.min(Math.log2(tile), 12),
    "--digits": Math.max(`${tile}`.length, 2),
  };
  return h("div", { class: `number ${effect}`, "--row": row, "--column": column, ...look }, tile);
}

/** @param {number[][]} board @param {(tile: number, cell: Cell) => HTMLElement} make */
export function tileElements(board, make) {
  return board.flatMap((line, row) =>
    line.map((tile, column) => tile > 0 && make(tile, [row, column])),
  );
}

/** @param {number} size */
export function slotElements(size) {
  return range(size * size).map((n) =>
    h("div.slot", { "--row": Math.floor(n / size), "--column": n % size }),
  );
}

/** @param {Cell} cell */
function pointerElement([row, column]) {
  return h("div.slot.pointed", { "--row": row, "--column": column });
}

/** The board after a move. @param {Mark | null} mark @param {string} kind @param {string} title */
function outcomeElement(mark, kind, title) {
  if (!mark?.board) return null;
  const rows = mark.board.map((line) => line.map((tile) => tile || _("empty")).join(", "));
  const frame = h(
    "div.numbers",
    { role: "img", "aria-label": rows.join("; "), "--size": rows.length },
    slotElements(rows.length),
    tileElements(mark.board, tileElement),
  );
  return h(
    "figure",
    { class: kind },
    measured(frame),
    h("figcaption", ARROWS[mark.move], " ", title),
  );
}

/** @param {import("../../../browser/boards.js").Host} host @returns {import("../../../browser/boards.js").Board} */
export function createBoard(host) {
  const layer = () => h("div", { "aria-hidden": "true" });
  const [slots, tiles, pointers, marks] = [layer(), layer(), layer(), layer()];
  const outcomes = h("div.outcomes");
  const spoken = h("table", { "aria-label": _("The tiles") });
  const frame = h(
    "div.numbers",
    { "data-swipes": !host.inReview },
    slots,
    tiles,
    pointers,
    marks,
    h("div.unseen", spoken),
  );
  const keepGoing = boardButton(_("Keep going"), () => waiting.length || send("continue"), {
    class: "primary wide",
    hidden: true,
  });
  const labels = {
    left: _("Slide left"),
    up: _("Slide up"),
    right: _("Slide right"),
    down: _("Slide down"),
  };
  const pad = h(
    "div.pad",
    Object.entries(labels).map(([move, label]) =>
      boardButton(ARROWS[move] ?? "", () => slide(move), { "aria-label": label }),
    ),
  );
  /** @type {string[]} The move that is on its way, and those made since. */
  let waiting = [];
  let isActive = false;

  /** @param {string} move */
  function slide(move) {
    if (isActive) send(move);
  }

  /** Quick moves wait their turn. Those made blind, while the server was away, are dropped. @param {string} move */
  async function send(move) {
    if (waiting.push(move) > 1) return;
    const queue = waiting;
    while (queue[0]) {
      const sentAt = performance.now();
      await host.play(queue[0]);
      queue.splice(0, isActive && performance.now() - sentAt < PATIENCE_MS ? 1 : queue.length);
    }
  }

  frame.addEventListener("pointerdown", (down) => {
    let hasSlid = false;
    follow(down, {
      move(event) {
        const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
        if (hasSlid || Math.hypot(x, y) < SWIPE_PIXELS) return;
        hasSlid = true;
        slide(Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up");
      },
    });
  });

  /** @param {string | undefined} move @param {string} kind @param {string} label */
  const markElement = (move, kind, label) =>
    move &&
    ARROWS[move] &&
    h("span", { class: `direction ${move} ${kind}` }, ARROWS[move], " ", label);

  return {
    element: boardElement("twenty48", measured(frame), keepGoing, pad, outcomes),
    touch: _("Swipe on the board to slide all the tiles that way."),
    keys: _("With a keyboard, use the arrows, or W, A, S and D."),
    /** @param {Position} position @param {boolean} active */
    show({ board, trips, newest, canContinue }, active) {
      isActive = active && !canContinue;
      // The player has seen the last move, so the next is not blind, even if a reply is late.
      if (waiting.length === 1) waiting = [];
      pad.hidden = host.inReview;
      keepGoing.hidden = !canContinue || host.inReview;
      frame.style.setProperty("--size", `${board.length}`);
      if (slots.children.length !== board.length ** 2) fill(slots, slotElements(board.length));
      const gliding = trips.map(([tile, [row, column], to]) => {
        const element = tileElement(tile, to, "gliding");
        element.style.setProperty("--from-row", `${row}`);
        element.style.setProperty("--from-column", `${column}`);
        return element;
      });
      /** @param {number} tile @param {Cell} cell */
      const settled = (tile, cell) => {
        const arrivals = trips.filter(([, , to]) => `${to}` === `${cell}`).length;
        if (!trips.length) return tileElement(tile, cell);
        if (`${newest}` === `${cell}`) return tileElement(tile, cell, "new");
        return tileElement(tile, cell, arrivals > 1 ? "merged" : "landed");
      };
      fill(tiles, gliding, tileElements(board, settled));
      const lines = board.map((line) => line.map((tile) => h("td", tile || _("empty"))));
      fill(
        spoken,
        lines.map((cells) => h("tr", cells)),
      );
      for (const each of [pointers, marks, outcomes]) fill(each);
    },
    /** @param {Mark | null} played @param {Mark | null} other */
    mark(played, other) {
      const better = other?.move === played?.move ? null : other;
      if (better && !isActive) pad.hidden = true;
      fill(
        marks,
        markElement(played?.move, "played", _("played")),
        markElement(better?.move, "better", _("better")),
      );
      const title = played ? _("After the better move") : _("After this move");
      fill(
        outcomes,
        outcomeElement(played, "played", _("After the move played")),
        outcomeElement(better, "better", title),
      );
    },
    point: (cells) => fill(pointers, cells.map(pointerElement)),
    hint: (move) => fill(marks, markElement(move, "hint", _("hint"))),
    press({ key }) {
      const move = KEYS[key] ?? KEYS[key.toLowerCase()];
      if (move) slide(move);
      return Boolean(move);
    },
  };
}
