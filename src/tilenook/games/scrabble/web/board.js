// Scrabble's board and rack. Tiles are dragged, tapped or typed, and the server scores them.

import { boardElement, HostLink, listed, measured, parseDraft } from "../../../browser/boards.js";
import { confirmed } from "../../../browser/dialogs.js";
import { ARROWS, announce, boardButton, clamp, fill, range } from "../../../browser/dom.js";
import { follow } from "../../../browser/dragging.js";
import { _, sentences } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";
import { BLANK, Draft, SIZE } from "./draft.js";
import { createSheet } from "./sheet.js";
import {
  chooseBlank,
  chooseExchange,
  chooseWords,
  PREMIUMS,
  spokenTile,
  tileElement,
} from "./tiles.js";

/**
 * @typedef {import("./draft.js").Square} Square
 * @typedef {import("./draft.js").Held} Held
 * @typedef {{tiles: [number, number, string][], exchange: string, words: string}} Mark
 * @typedef {object} Table
 * @property {string[]} board
 * @property {string[]} premiums
 * @property {string} rack
 * @property {Record<string, string>} keys The tile that each letter types, in either case.
 * @property {Square[]} fresh The last play's squares.
 * @property {number} bag
 * @property {string} unseen
 * @property {number} mostToExchange
 * @property {boolean} passEnds
 * @property {boolean} checksWords False where only a challenge tells whether a word is good.
 * @property {string[]} doubtful The words that may be challenged now.
 * @property {[spelled: string, word: string][]} nameable Those that a challenge chooses among.
 * @property {boolean} mustAnswer Whether they end the game if they stand.
 * @property {[name: string, move: string, points: number][]} sheet
 * @typedef {Table & import("./tiles.js").TileSet} Position
 */

const COLUMNS = "ABCDEFGHIJKLMNO";
/** @type {Square} */
const CENTRE = [7, 7];

/** @param {import("../../../browser/boards.js").Host} host @returns {import("../../../browser/boards.js").Board} */
export function createBoard(host) {
  const [draft, link] = [new Draft(), new HostLink(host)];
  const squares = range(SIZE * SIZE).map((n) =>
    h("div", { role: "gridcell", id: `square-${n}`, "data-at": n }),
  );
  const rows = range(SIZE).map((row) =>
    h(
      "div",
      { role: "row", class: "line-of-squares" },
      squares.slice(row * SIZE, (row + 1) * SIZE),
    ),
  );
  const grid = h(
    "div.squares",
    { role: "grid", tabindex: 0, "aria-label": _("The board"), "--size": SIZE },
    rows,
  );
  const rack = h("div.rack", { role: "group", "aria-label": _("Your rack") });
  const aside = createSheet(host);
  const submit = boardButton("", play);
  const tidy = boardButton("", () =>
    draft.laid.length ? recall() : change(() => draft.shuffle()),
  );
  const [exchange, pass] = [
    boardButton(_("Exchange"), () => swap("")),
    boardButton(_("Pass"), passTurn),
  ];
  const answers = [boardButton(_("Challenge"), challenge), boardButton(_("Accept"), accept)];
  const tools = h("div.actions.tools", tidy, !host.inPuzzle && [exchange, pass], submit, answers);
  const canAnswer = () => isActive && position.doubtful.length > 0;
  /** @type {Position} */
  let position;
  /** @type {Held | null} A tile that was tapped, and waits for a square. */
  let chosen = null;
  /** @type {{mark: Mark, kind: string} | null} */
  let marked = null;
  /** @type {{move: string | null, score: number | null, text: string} | null} Null until it comes. */
  let verdict = null;
  /** @type {Square | null} The square after the last letter that was typed. */
  let typedTo = null;
  /** @type {string[]} The squares that a hint points at. */
  let pointed = [];
  let [isActive, isBegun] = [false, false];
  /** One tile that forms no word is only a beginning. */
  const isRefused = () =>
    verdict?.move === null && (draft.laid.length > 1 || verdict.score !== null);
  /** Where the keyboard acts. */
  const focus = () => draft.cursor ?? draft.laid.at(-1)?.square ?? CENTRE;

  /** @param {Element | null} element @returns {Square | null} */
  function squareOf(element) {
    const at = /** @type {HTMLElement | null | undefined} */ (element?.closest("[data-at]"))
      ?.dataset.at;
    return at ? [Math.floor(Number(at) / SIZE), Number(at) % SIZE] : null;
  }

  function drawSquares() {
    const [fresh, cursor] = [new Set(position.fresh.map(String)), `${draft.cursor}`];
    const isGood = verdict?.move && position.checksWords;
    const laid = isRefused() ? "laid refused" : isGood ? "laid legal" : "laid";
    for (const [n, element] of squares.entries()) {
      const [row, column] = [Math.floor(n / SIZE), n % SIZE];
      const [key, old] = [`${row},${column}`, position.board[row]?.[column]?.replace(".", "")];
      const shown = marked?.mark.tiles.find(([r, c]) => r === row && c === column)?.[2];
      const tile = old || draft.at([row, column])?.letter || shown;
      const unplayed = shown ? marked?.kind : laid;
      const kind = !old ? unplayed : fresh.has(key) ? "fresh" : "";
      const arrow = key === cursor ? (draft.across ? "across" : "down") : "";
      const hinted = pointed.includes(key) ? "pointed" : "";
      const look = `${tile} ${kind} ${arrow} ${hinted}`;
      if (element.dataset.look === look) continue;
      const [premium = "", label, name = _("empty")] =
        PREMIUMS[position.premiums[row]?.[column] ?? ""]?.() ?? [];
      const content = tile ? spokenTile(tile, position) : name;
      element.dataset.look = look;
      element.className = `square ${premium} ${arrow} ${hinted} ${key === `${CENTRE}` ? "centre" : ""}`;
      element.dataset.premium = label ?? "";
      element.setAttribute(
        "aria-label",
        _("{cell}, {content}", { cell: `${COLUMNS[column]}${row + 1}`, content }),
      );
      if (arrow) grid.setAttribute("aria-activedescendant", element.id);
      fill(element, tile && tileElement(tile, position, kind));
    }
  }

  function drawRack() {
    const focused = [...rack.children].indexOf(/** @type {Element} */ (document.activeElement));
    const tiles = draft.rack.map((held, place) => {
      const tile = spokenTile(held.tile, position);
      return h(
        "button",
        {
          type: "button",
          "aria-label": held.square ? _("{tile}, on the board", { tile }) : tile,
          "aria-pressed": `${held === chosen}`,
          disabled: host.inReview,
          onpointerdown: (/** @type {PointerEvent} */ event) => grab(event, held),
          // A pointer's taps come through `grab`. This is for the keyboard and screen readers.
          onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && tapTile(held),
          onkeydown: (/** @type {KeyboardEvent} */ event) => shiftTile(event, held, place),
        },
        !held.square && tileElement(held.tile, position),
      );
    });
    fill(rack, tiles);
    tiles[focused]?.focus();
  }

  function drawTools() {
    fill(tidy, draft.laid.length ? _("Recall") : _("Shuffle"));
    fill(submit, submitLabel());
    submit.classList.toggle("primary", !isRefused());
    submit.disabled = !isActive || !draft.laid.length;
    exchange.disabled = !isActive || !position.mostToExchange;
    pass.disabled = !isActive;
    // All the buttons keep to one row, so that a phone still shows the message under them.
    submit.hidden = canAnswer() && (position.mustAnswer || !draft.laid.length);
    tools.classList.toggle("crowded", submit.hidden);
    for (const each of answers) each.hidden = !submit.hidden;
    for (const each of [tidy, exchange, pass]) each.hidden = canAnswer() && position.mustAnswer;
  }

  function submitLabel() {
    if (!verdict?.move) return host.onlyTries ? _("Try") : _("Play");
    const score = verdict.score ?? 0;
    return host.onlyTries ? _("Try for {score}", { score }) : _("Play for {score}", { score });
  }

  /** Change the draft, draw it, and have it scored. @param {() => unknown} action */
  async function change(action, { quietly = false } = {}) {
    const before = `${draft.placement}`;
    action();
    link.keep(draft);
    isBegun = !quietly && Boolean(draft.laid.length || chosen || draft.cursor);
    if (isBegun && !host.inReview) marked = null;
    const tiles = draft.placement;
    const isSame = before === `${tiles}` && !quietly;
    if (!isSame) verdict = null;
    drawSquares();
    drawRack();
    drawTools();
    if (isSame) return;
    verdict = await link.check(tiles.length ? { type: "preview", tiles } : null);
    if (!quietly && `${tiles}` === `${draft.placement}`) sayVerdict();
    drawSquares();
    drawTools();
  }

  function sayVerdict() {
    host.say(verdict?.text ?? "", isRefused() ? "bad" : "");
  }

  /** After a drag or a correction, the next tile waits for a square of its own. @param {() => unknown} action */
  function changeByHand(action) {
    change(() => {
      action();
      draft.cursor = chosen = null;
    });
  }

  function recall() {
    changeByHand(() => draft.recall());
  }

  /** @param {Held} held @param {Square | null} square */
  async function lay(held, square, apply = changeByHand) {
    const letter = held.letter === BLANK && square ? await chooseBlank(position) : held.letter;
    chosen = null;
    apply(() => square && letter && draft.isFree(square) && draft.lay(held, square, letter));
  }

  /** @param {Held} held */
  function tapTile(held) {
    if (held.square) changeByHand(() => draft.lift(held));
    else if (draft.cursor) lay(held, draft.nextFree(draft.cursor), change);
    else
      change(() => {
        chosen = chosen === held ? null : held;
      });
  }

  /** @param {Square} square */
  function tapSquare(square) {
    const held = draft.at(square);
    if (host.takePlace) return pickPlace(square, host.takePlace);
    if (draft.isOld(square)) return define(square);
    if (
      marked?.mark.tiles.some(([row, column]) => `${square}` === `${row},${column}`) &&
      !held &&
      !isActive
    )
      return setTimeout(() => host.lookUp?.(marked?.mark.words ?? "")); // After the tap's own click.
    if (host.inReview) return;
    if (held) return changeByHand(() => draft.lift(held));
    if (chosen) return lay(chosen, square);
    change(() => {
      if (`${draft.cursor}` === `${square}`) draft.across = !draft.across;
      draft.cursor = square;
    });
  }

  /** A second tap turns it down. @param {Square} square @param {(place: string) => void} take */
  function pickPlace(square, take) {
    const [row, column] = [square[0] + 1, COLUMNS[square[1]]];
    [draft.across, draft.cursor] = [`${draft.cursor}` !== `${square}` || !draft.across, square];
    drawSquares();
    take(draft.across ? `${row}${column}` : `${column}${row}`);
  }

  /** @param {Square} square */
  async function define(square) {
    host.say((await host.ask({ type: "define", square })) ?? "");
  }

  /** With challenges, only a word that stands on the board is told freely. */
  async function lookUp() {
    if (!position.checksWords) return define(focus());
    const isOnWord = draft.isOld(focus()) || !draft.laid.length;
    host.lookUp?.((isOnWord && (await host.ask({ type: "define", square: focus() }))) || "");
  }

  /** @param {PointerEvent} down @param {Held} held */
  function grab(down, held, tap = () => tapTile(held)) {
    if (host.inReview) return;
    const ghost = h("div.ghost", tileElement(held.letter, position));
    follow(down, {
      tap,
      move({ clientX, clientY }) {
        if (!ghost.isConnected) document.body.append(ghost);
        ghost.style.transform = `translate(${clientX}px, ${clientY}px)`;
      },
      drop(event) {
        ghost.remove();
        const under = event && document.elementFromPoint(event.clientX, event.clientY);
        const [square, box] = [squareOf(under), rack.getBoundingClientRect()];
        if (square) lay(held, square);
        else if (event)
          changeByHand(() => {
            draft.lift(held);
            draft.reorder(
              held,
              clamp(Math.floor((7 * (event.clientX - box.left)) / box.width), 0, 6),
            );
          });
      },
    });
  }

  /** @param {KeyboardEvent} event @param {Held} held @param {number} place */
  function shiftTile(event, held, place) {
    const way = event.shiftKey && ARROWS[event.key]?.[1];
    if (!way) return;
    event.stopPropagation();
    change(() => draft.reorder(held, clamp(place + way, 0, 6)));
    /** @type {HTMLElement} */ (rack.children[draft.rack.indexOf(held)]).focus();
  }

  /** It waits for the score, and lapses if the tiles or the board change meanwhile. */
  async function play() {
    const layout = () => `${[position.board, draft.placement]}`;
    const pressedFor = layout();
    const answer = await link.verdict();
    if (layout() !== pressedFor) return;
    if (!isActive) host.say(_("It is not your turn yet."));
    else if (answer?.move) link.play(answer.move);
    else host.say(answer?.text ?? _("Lay a word first."), "bad");
  }

  /** @param {string} suggested */
  async function swap(suggested) {
    /** @param {string | null} tiles */
    const keep = (tiles) => {
      draft.exchange = tiles;
      link.keep(draft);
    };
    keep(suggested);
    const tiles = await chooseExchange([...draft.tiles], position, suggested, (marks) =>
      keep(marks.join("")),
    );
    keep(null);
    if (tiles) link.play(`-${tiles}`);
  }

  async function passTurn() {
    const question = position.passEnds ? _("Pass, and so end the game?") : _("Pass this turn?");
    if (host.onlyTries || (await confirmed(question, _("Pass")))) link.play("-");
  }

  async function challenge() {
    if (!canAnswer()) return;
    if (position.nameable.length) {
      const words = await chooseWords(position.nameable);
      if (words) link.play(`challenge ${words.join(" ")}`);
    } else {
      const question = _("Challenge {words}?", { words: listed(position.doubtful) });
      if (await confirmed(question, _("Challenge"))) link.play("challenge");
    }
  }

  function accept() {
    if (canAnswer()) link.play("accept");
  }

  /** A letter that is on the board already is typed through. @param {string} letter @param {boolean} blank */
  function type(letter, blank) {
    const [row, column] = typedTo && draft.laid.length ? typedTo : focus();
    /** @type {(square: Square) => Square} */
    const after = ([r, c]) => (draft.across ? [r, c + 1] : [r + 1, c]);
    const [square, held] = [draft.nextFree([row, column]), draft.find(letter, blank)];
    if (position.board[row]?.[column]?.toUpperCase() === letter) {
      typedTo = after([row, column]);
      return change(() => {
        if (!draft.laid.length && typedTo && Math.max(...typedTo) < SIZE) draft.cursor = typedTo;
      });
    }
    if (!held)
      return host.say(
        _("You have no {letter} left.", { letter: position.faces[letter] ?? letter }),
      );
    if (!square) return host.say(_("The word would run off the board."));
    typedTo = after(square);
    change(() => draft.lay(held, square, held.tile === BLANK ? letter.toLowerCase() : letter));
  }

  /** @type {Record<string, (() => unknown) | undefined>} */
  const KEYS = {
    Enter: play,
    "!": challenge,
    "+": accept,
    Escape: () => change(() => draft.recall()),
    "=": lookUp,
    " ": () =>
      change(() => {
        [draft.cursor, draft.across] = [focus(), !draft.across];
        announce(draft.across ? _("Across") : _("Down"));
      }),
    Backspace: () =>
      change(() => {
        const held = draft.laid.at(-1);
        draft.cursor = held?.square ?? draft.cursor;
        if (held) draft.lift(held);
      }),
  };

  grid.addEventListener("pointerdown", (event) => {
    const square = squareOf(/** @type {Element} */ (event.target));
    const held = square && draft.at(square);
    typedTo = null;
    if (held) grab(event, held, () => tapSquare(square));
    else if (square) follow(event, { tap: () => tapSquare(square) });
  });

  return {
    element: boardElement("scrabble", measured(grid), rack, !host.inReview && tools),
    aside: aside.element,
    marksOverlap: true,
    isBusy: () => isBegun || draft.laid.length > 0,
    laidMove: async () => (await link.verdict())?.move ?? null,
    touch: _(
      "Drag tiles to the board, or tap each tile and then its square. It is quicker to tap the first square and then your tiles in order. Tap the square again to go down the board, and tap a word to see what it means.",
    ),
    keys: sentences(
      _(
        "With a keyboard, the arrows move, Space turns, letters lay tiles, Shift lays a blank, = gives a meaning and Enter plays. On the rack, Shift with an arrow moves a tile.",
      ),
      !host.inPuzzle && _("In a game with challenges, ! challenges and + accepts."),
    ),
    /** @param {Position} next @param {boolean} active */
    show(next, active, finished = false) {
      if (finished || host.takePlace) {
        draft.recall();
        draft.cursor = null;
      }
      [position, isActive, marked, chosen, typedTo] = [next, active, null, null, null];
      change(() => draft.follow(next.board, next.rack), { quietly: true });
      aside.show(next);
    },
    restore(text) {
      change(() => draft.restore(parseDraft(text), Object.keys(position.faces)), { quietly: true });
      const marks = draft.exchange;
      draft.exchange = null;
      if (marks !== null && !exchange.disabled) swap(marks);
      if (draft.laid.length) link.verdict().then(sayVerdict);
    },
    mark(played, better) {
      marked =
        played || better ? { mark: played ?? better, kind: played ? "played" : "better" } : null;
      draft.recall();
      if (marked && !host.takePlace) draft.cursor = null;
      change(() => {}, { quietly: true });
    },
    point(cells) {
      pointed = cells.map(String);
      drawSquares();
    },
    /** @param {Mark} mark */
    hint({ tiles, exchange: suggested }) {
      if (suggested) swap(suggested);
      change(() => draft.place(tiles, Object.keys(position.faces)), { quietly: true });
      grid.focus({ preventScroll: true });
    },
    press({ key, shiftKey }) {
      const [step, action, letter] = [ARROWS[key], KEYS[key], position.keys[key]];
      if (letter) type(letter, shiftKey);
      else if (step || action) {
        typedTo = null;
        const [row, column] = focus();
        action?.();
        if (step)
          change(() => {
            draft.cursor = [
              clamp(row + step[0], 0, SIZE - 1),
              clamp(column + step[1], 0, SIZE - 1),
            ];
          });
      } else return false;
      grid.focus({ preventScroll: true });
      return true;
    },
  };
}
