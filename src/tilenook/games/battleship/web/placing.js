// Laying out a fleet. It starts at random, and its ships are dragged, tapped or moved by keys.

import { boardElement } from "../../../browser/boards.js";
import { ARROWS, announce, boardButton, fill } from "../../../browser/dom.js";
import { follow } from "../../../browser/dragging.js";
import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";
import { cellsOf, keptFleet, moved, sharedCells, turned } from "./draft.js";
import { pieceLooks } from "./looks.js";
import { Sea } from "./sea.js";

/** @typedef {import("./draft.js").Piece} Piece @typedef {import("./draft.js").Cell} Cell */

/**
 * @param {import("../../../browser/boards.js").HostLink} link
 * @param {import("./board.js").Position} position
 * @param {() => void} onChange
 */
export function createPlacing(link, position, onChange) {
  const [{ host }, { rows, isClassic, kinds, fleet }] = [link, position];
  const sea = new Sea(_("Your fleet"), rows, isClassic);
  const editing = [boardButton(_("Shuffle"), scatter), boardButton(_("Rotate"), turn)];
  // Two buttons in different places, so that a double click cannot undo Ready.
  const ready = boardButton("", () => setReady(true), { class: "primary" });
  const notReady = boardButton(_("Not ready"), () => setReady(false));
  const directions = h("p.sea-title");
  /** @type {Piece[]} */
  let pieces = [];
  /** @type {{move: string | null, text: string, piece: number | null} | null} The last that came. */
  let verdict = null;
  let [chosen, attempt, isActive, isChecked] = [0, 0, false, false];
  /** Whether the fleet is to be sent as soon as its turn comes. */
  let isReady = false;
  /** Whether the chosen piece has had the first of the two taps that turn it. */
  let isTapped = false;

  function draw() {
    const shared = sharedCells([...fleet, ...pieces], kinds);
    /** @param {Piece} piece */
    function kindOf(piece) {
      const isWrong =
        piece === pieces[verdict?.piece ?? -1] ||
        cellsOf(piece, kinds).some((cell) => shared.has(`${cell}`));
      return `movable ${isWrong ? "wrong" : ""} ${piece === pieces[chosen] ? "chosen" : ""}`;
    }
    const chosenOnTop = [...pieces, ...pieces.slice(chosen, chosen + 1)];
    const looks = new Map([...pieceLooks(fleet, kinds), ...pieceLooks(chosenOnTop, kinds, kindOf)]);
    for (const [cell, look] of looks)
      if (shared.has(cell)) looks.set(cell, { ...look, kind: `${look.kind} shared`, text: "!" });
    sea.draw(looks, null);
    fill(
      directions,
      isReady
        ? _(
            "You are ready. Your fleet is sent once the other player has placed theirs, as soon as you have this game open.",
          )
        : _("Drag your ships into place. Tap one twice to turn it."),
    );
    fill(ready, isReady ? _("Waiting…") : _("Ready"));
    ready.disabled = isReady || !pieces.length || (isChecked && !verdict?.move);
    [notReady.hidden, notReady.disabled] = [!isReady, link.isPlaying];
    for (const each of editing) each.hidden = isReady;
    onChange();
  }

  /** Show a fleet, have it checked, and send it if it is ready and its turn has come. @param {Piece[]} next */
  async function lay(next, readyAlready = false) {
    if (link.isPlaying || !next.length) return;
    [pieces, isReady, isChecked] = [next, readyAlready, false];
    draw();
    const answer = await link.check({ type: "check", pieces });
    if (answer?.text || verdict?.text) host.say(answer?.text ?? "", "bad");
    [verdict, isChecked] = [answer, Boolean(answer)];
    // Without an answer, a fleet that waits for its turn is checked again when that comes.
    if (!answer?.move && (answer || isActive)) isReady = false;
    if (isReady && isActive && !link.isPlaying) {
      const playing = link.play(answer.move);
      draw();
      await playing;
      isReady = false;
    }
    draw();
  }

  /** @param {boolean} wanted */
  function setReady(wanted) {
    lay(pieces, wanted);
  }

  /** The new fleet is dropped if the player has meanwhile changed or accepted the old one. */
  async function scatter() {
    const [before, wasReady] = [pieces, isReady];
    const next = await host.ask({ type: "scatter", attempt: attempt++ });
    if (next && pieces === before && isReady === wasReady) lay(next);
  }

  /** @param {(piece: Piece) => Piece} alter */
  function changeChosen(alter) {
    const next = pieces.map((piece, at) => (at === chosen ? alter(piece) : piece));
    if (`${next}` === `${pieces}`) return;
    isTapped = false;
    lay(next);
    sea.reveal(anchor());
    describe();
  }

  /** @returns {Cell} */
  function anchor() {
    return pieces[chosen]?.[1] ?? [0, 0];
  }

  /** @param {Cell} cell */
  function move(cell) {
    changeChosen((piece) => moved(piece, cell, position));
  }

  function turn(pivot = anchor()) {
    changeChosen((piece) => turned(piece, pivot, position));
  }

  /** @param {number} at */
  function choose(at) {
    [chosen, isTapped] = [at, false];
    draw();
    describe();
  }

  function describe() {
    const [kind = "", , degrees = 0] = pieces[chosen] ?? [];
    const values = { piece: kinds[kind]?.title ?? "", cell: sea.nameOf(anchor()), degrees };
    if (!isClassic) announce(_("The {piece} is at {cell}, turned by {degrees}.", values));
    else if (degrees) announce(_("The {piece} is at {cell}, down.", values));
    else announce(_("The {piece} is at {cell}, across.", values));
  }

  sea.element.addEventListener("pointerdown", (down) => {
    const start = sea.cellOf(down.target);
    if (!start) return;
    const holds = pieces.map((piece) =>
      cellsOf(piece, kinds).some((cell) => `${cell}` === `${start}`),
    );
    if (!holds.includes(true)) return follow(down, { tap: () => move(start) });
    if (!holds[chosen]) choose(holds.lastIndexOf(true));
    const [row, column] = anchor();
    follow(down, {
      tap() {
        isTapped = !isTapped;
        if (!isTapped) turn(start);
      },
      move({ clientX, clientY }) {
        const cell = sea.cellOf(document.elementFromPoint(clientX, clientY));
        if (cell) move([row + cell[0] - start[0], column + cell[1] - start[1]]);
      },
    });
  });

  const tools = h("div.actions.tools", editing, notReady, sea.zoomButtons, ready);
  return {
    element: boardElement("battleship", sea.element, tools, directions),
    draft: () => ({ pieces, attempt, isReady }),
    /** @param {Record<string, unknown>} kept */
    restore(kept) {
      const fitting = keptFleet(kept, position);
      if (!fitting) return;
      if (Number.isInteger(kept.attempt)) attempt = Number(kept.attempt);
      lay(fitting, kept.isReady === true);
    },
    /** @param {boolean} active */
    setActive(active) {
      isActive = active;
      draw();
      if (pieces.length) lay(pieces, isReady);
      else scatter();
    },
    /** @param {Piece[]} hinted */
    hint(hinted) {
      chosen = 0;
      lay(hinted);
    },
    /** @param {KeyboardEvent} event */
    press({ key }) {
      const [step, [row, column]] = [ARROWS[key], anchor()];
      const next = () => choose((chosen + 1) % pieces.length || 0);
      const action = step
        ? () => move([row + step[0], column + step[1]])
        : { r: turn, x: scatter, " ": next, Enter: () => setReady(true) }[key];
      action?.();
      return Boolean(action);
    },
  };
}
