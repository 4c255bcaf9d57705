// Laying out a fleet. It starts at random, and its ships are dragged, tapped or moved by keys.

import { ARROWS, announce, button, clamp, fill, h } from "../../../web/client/dom.js";
import { follow } from "../../../web/client/dragging.js";
import { cellsOf, pieceLooks } from "./looks.js";
import { Sea } from "./sea.js";

/** @typedef {import("./looks.js").Piece} Piece @typedef {import("./sea.js").Cell} Cell */

const DIRECTIONS = "Drag your ships into place. Tap one twice to turn it.";
const WAITING = "You are ready. The battle begins when the other player is.";

/** @param {import("../../../web/client/boards.js").Host} host @param {import("./board.js").Position} position */
export function createPlacing(host, { rows, isClassic, kinds, fleet, size, seat }) {
  const sea = new Sea("Your fleet", rows, isClassic);
  const ready = button("Ready", accept, { class: "primary", disabled: true });
  /** @type {Piece[]} */
  let pieces = [];
  /** @type {Promise<{move: string | null, text: string, piece: number | null} | null>} */
  let check = Promise.resolve(null);
  let [chosen, wrong, attempt, isActive] = [0, -1, 0, false];
  /** Whether the fleet is to be sent as soon as its turn comes. */
  let isReady = false;
  const title = h("p", { class: "sea-title" });
  const storageKey = `fleet ${location.pathname} ${seat}`;

  /** So that a reload finds it. A browser may refuse to keep anything. */
  function keep() {
    try {
      sessionStorage.setItem(storageKey, JSON.stringify({ pieces, attempt, isReady }));
    } catch {}
  }

  async function restore() {
    let kept = null;
    try {
      kept = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
    } catch {}
    if (!kept || !(await host.ask({ type: "check", pieces: kept.pieces }))) return scatter();
    attempt = kept.attempt;
    await lay(kept.pieces, kept.isReady);
  }

  function draw() {
    const kindOf = (/** @type {number} */ at) =>
      `movable ${at === wrong ? "wrong" : ""} ${at === chosen ? "chosen" : ""}`;
    const onTop = pieceLooks(pieces.slice(chosen, chosen + 1), kinds, () => kindOf(chosen));
    sea.draw(
      new Map([...pieceLooks(fleet, kinds), ...pieceLooks(pieces, kinds, kindOf), ...onTop]),
      null,
    );
    fill(title, isReady ? WAITING : DIRECTIONS);
    fill(ready, isReady ? "Not ready" : "Ready");
  }

  /** @param {Piece[]} next */
  async function lay(next, readyAlready = false) {
    [pieces, isReady] = [next, readyAlready];
    keep();
    draw();
    const own = host.ask({ type: "check", pieces });
    check = own;
    const answer = await own;
    if (check !== own || !answer) return;
    [wrong, ready.disabled] = [answer.piece ?? -1, !answer.move];
    if (answer.text || wasWrong) host.say(answer.text);
    wasWrong = Boolean(answer.text);
    draw();
    send();
  }
  let wasWrong = false;

  /** Put the chosen piece here, or as near as the edges allow. @param {Cell} cell @param {number} turns */
  function move(cell, turns = 0) {
    const [kind = "", , rotation = 0] = pieces[chosen] ?? [];
    const shapes = kinds[kind]?.shapes ?? [];
    const turned = (rotation / 90 + turns) % shapes.length;
    const [row = 0, column = 0] = cell.map((at, axis) => {
      const offsets = (shapes[turned] ?? []).map((each) => each[axis] ?? 0);
      return clamp(at, -Math.min(...offsets), size - 1 - Math.max(...offsets));
    });
    /** @type {Piece} */
    const piece = [kind, [row, column], 90 * turned];
    if (!kind || `${piece}` === `${pieces[chosen]}`) return;
    lay(pieces.with(chosen, piece));
    sea.reveal([row, column]);
    describe();
  }

  function describe() {
    const [kind = "", cell = [0, 0], rotation = 0] = pieces[chosen] ?? [];
    const lie = isClassic ? (rotation ? "down" : "across") : `turned by ${rotation}`;
    announce(`The ${kinds[kind]?.title} is at ${sea.nameOf(cell)}, ${lie}.`);
  }

  const anchor = () => pieces[chosen]?.[1] ?? [0, 0];
  const turn = () => move(anchor(), 1);
  const scatter = async () =>
    lay((await host.ask({ type: "scatter", attempt: attempt++ })) ?? pieces);

  async function accept() {
    if (!(await check)?.move) return;
    isReady = !isReady;
    keep();
    await send();
    draw();
  }

  async function send() {
    const answer = await check;
    if (!(answer?.move && isReady && isActive)) return;
    isReady = false;
    keep();
    await host.play(answer.move);
  }

  sea.grid.addEventListener("pointerdown", (down) => {
    const start = sea.cellAt(down);
    if (!start) return;
    const holds = pieces.map((piece) =>
      cellsOf(piece, kinds).some((cell) => `${cell}` === `${start}`),
    );
    if (!holds.includes(true)) return follow(down, { tap: () => move(start) });
    const wasChosen = holds[chosen];
    if (!wasChosen) chosen = holds.lastIndexOf(true);
    const [row, column] = anchor();
    draw();
    follow(down, {
      tap: () => (wasChosen ? turn() : describe()),
      move(event) {
        const cell = sea.cellAt(event);
        if (cell) move([row + cell[0] - start[0], column + cell[1] - start[1]]);
      },
    });
  });

  draw();
  restore();
  return {
    element: h(
      "div",
      {},
      title,
      sea.element,
      h(
        "div",
        { class: "actions tools" },
        button("Shuffle", scatter),
        button("Turn", turn),
        sea.zoomButtons,
        ready,
      ),
    ),
    /** @param {boolean} active */
    setActive(active) {
      isActive = active;
      if (pieces.length) lay(pieces, isReady);
    },
    /** @param {Piece[]} hinted */
    hint(hinted) {
      chosen = 0;
      lay(hinted);
    },
    /** @param {KeyboardEvent} event */
    press({ key }) {
      const [step, [row, column]] = [ARROWS[key], anchor()];
      const next = () => {
        chosen = (chosen + 1) % pieces.length;
        draw();
        describe();
      };
      const action = step
        ? () => move([row + step[0], column + step[1]])
        : { r: turn, x: scatter, " ": next, Enter: accept }[key];
      action?.();
      return Boolean(action);
    },
  };
}
