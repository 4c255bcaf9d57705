// Scrabble's board and rack. Tiles are dragged, tapped or typed, and the server scores them.

import {
  ARROWS,
  announce,
  button,
  clamp,
  confirmed,
  fill,
  h,
  range,
} from "../../../web/client/dom.js";
import { follow } from "../../../web/client/dragging.js";
import { Draft, SIZE } from "./draft.js";
import {
  BLANK,
  chooseBlank,
  chooseExchange,
  chooseWords,
  spokenTile,
  tileElement,
} from "./tiles.js";

/**
 * @typedef {import("./draft.js").Square} Square
 * @typedef {import("./draft.js").Held} Held
 * @typedef {{tiles: [number, number, string][], exchange: string}} Mark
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
 * @property {string} doubtful The words that may be challenged now.
 * @property {[spelled: string, word: string][]} nameable Those that a challenge chooses among.
 * @property {boolean} mustAnswer Whether they end the game if they stand.
 * @property {[name: string, move: string, points: number][]} sheet
 * @typedef {Table & import("./tiles.js").TileSet} Position
 */

/** @type {Record<string, [label: string, name: string] | undefined>} */
const PREMIUMS = {
  "'": ["2L", "double letter"],
  '"': ["3L", "triple letter"],
  "-": ["2W", "double word"],
  "=": ["3W", "triple word"],
};
const COLUMNS = "ABCDEFGHIJKLMNO";
/** @type {Square} */
const CENTRE = [7, 7];

export function picture() {
  const set = {
    faces: Object.fromEntries([..."WORDNK"].map((each) => [each, each])),
    values: { W: 4, O: 1, R: 1, D: 2, N: 1, K: 5 },
  };
  const squares = [...'=N.."O.-WORD.K."'].map((each) =>
    h(
      "div",
      { class: "square", "data-premium": PREMIUMS[each]?.[0] },
      each in set.faces && tileElement(each, set),
    ),
  );
  return h(
    "div",
    { class: "squares", "--size": 4 },
    h("div", { class: "line-of-squares" }, squares),
  );
}

/** @param {import("../../../web/client/boards.js").Host} host @returns {import("../../../web/client/boards.js").Board} */
export function createBoard(host) {
  const draft = new Draft();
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
    "div",
    { class: "squares", role: "grid", tabindex: 0, "aria-label": "The board", "--size": SIZE },
    rows,
  );
  const rack = h("div", { class: "rack", role: "group", "aria-label": "Your rack" });
  const aside = h("div", { class: "card sheet" });
  const verb = host.verb ?? "Play";
  const submit = button(verb, play, { class: "primary" });
  const tidy = button("Shuffle", () =>
    change(() => {
      if (!draft.laid.length) return draft.shuffle();
      draft.recall();
      draft.cursor = null;
    }),
  );
  const [exchange, pass] = [button("Exchange", () => swap("")), button("Pass", passTurn)];
  const answers = [button("Challenge", challenge), button("Accept", accept)];
  const tools = h(
    "div",
    { class: "actions tools" },
    tidy,
    !host.inPuzzle && [exchange, pass],
    submit,
    answers,
  );
  const canAnswer = () => isActive && Boolean(position.doubtful);
  /** @type {Position} */
  let position;
  /** @type {Held | null} A tile that was tapped, and waits for a square. */
  let chosen = null;
  /** @type {{mark: Mark, kind: string} | null} */
  let marked = null;
  /** @type {Promise<{move: string | null, score: number | null, text: string} | null>} */
  let preview = Promise.resolve(null);
  let [isActive, isLegal, isBegun] = [false, false, false];

  /** @param {Element | null} element @returns {Square | null} */
  function squareOf(element) {
    const at = /** @type {HTMLElement | null | undefined} */ (element?.closest("[data-at]"))
      ?.dataset.at;
    return at ? [Math.floor(Number(at) / SIZE), Number(at) % SIZE] : null;
  }

  function drawSquares() {
    const [fresh, cursor] = [new Set(position.fresh.map(String)), `${draft.cursor}`];
    for (const [n, element] of squares.entries()) {
      const [row, column] = [Math.floor(n / SIZE), n % SIZE];
      const [key, old] = [`${row},${column}`, position.board[row]?.[column]?.replace(".", "")];
      const shown = marked?.mark.tiles.find(([r, c]) => r === row && c === column)?.[2];
      const tile = old || draft.at([row, column])?.letter || shown;
      const kind = old
        ? fresh.has(key)
          ? "fresh"
          : ""
        : shown
          ? marked?.kind
          : isLegal && position.checksWords
            ? "laid legal"
            : "laid";
      const arrow = key === cursor ? (draft.across ? "across" : "down") : "";
      const look = `${tile} ${kind} ${arrow}`;
      if (element.dataset.look === look) continue;
      const [label, name] = PREMIUMS[position.premiums[row]?.[column] ?? ""] ?? [];
      element.dataset.look = look;
      element.className = `square ${arrow} ${key === `${CENTRE}` ? "centre" : ""}`;
      if (label) element.dataset.premium = label;
      element.ariaLabel = `${COLUMNS[column]}${row + 1}, ${tile ? spokenTile(tile, position) : (name ?? "empty")}`;
      if (arrow) grid.setAttribute("aria-activedescendant", element.id);
      fill(element, tile && tileElement(tile, position, kind));
    }
  }

  function drawRack() {
    const focused = [...rack.children].indexOf(/** @type {Element} */ (document.activeElement));
    const tiles = draft.rack.map((held, place) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": spokenTile(held.tile, position) + (held.square ? ", on the board" : ""),
          "aria-pressed": `${held === chosen}`,
          disabled: host.inReview,
          onpointerdown: (/** @type {PointerEvent} */ event) => grab(event, held),
          // A pointer's taps come through `grab`. This is for the keyboard and screen readers.
          onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && tapTile(held),
          onkeydown: (/** @type {KeyboardEvent} */ event) => shiftTile(event, held, place),
        },
        !held.square && tileElement(held.tile, position),
      ),
    );
    fill(rack, tiles);
    tiles[focused]?.focus();
    fill(tidy, draft.laid.length ? "Recall" : "Shuffle");
    submit.disabled = !isActive || !draft.laid.length;
    exchange.disabled = !isActive || !position.mostToExchange;
    pass.disabled = !isActive;
    // All the buttons keep to one row, so that a phone still shows the message under them.
    submit.hidden = canAnswer() && (position.mustAnswer || !draft.laid.length);
    for (const each of answers) each.hidden = !submit.hidden;
    for (const each of [tidy, exchange, pass]) each.hidden = canAnswer() && position.mustAnswer;
  }

  function drawSheet() {
    const { unseen, bag, sheet, faces } = position;
    const groups = [...new Set(unseen)].map((tile) =>
      (faces[tile] ?? tile).repeat(unseen.split(tile).length - 1),
    );
    const lines = sheet.map(([name, move, points]) =>
      h("tr", {}, h("td", {}, h("bdi", {}, name)), h("td", {}, move), h("td", {}, points)),
    );
    fill(
      aside,
      h(
        "details",
        {},
        h("summary", {}, `${bag} in the bag, ${unseen.length} unseen`),
        h("p", { class: "unseen-tiles" }, groups.join(" ")),
      ),
      sheet.length > 0 &&
        h(
          "div",
          { class: "moves", tabindex: 0, role: "region", "aria-label": "The moves, latest first" },
          h("table", {}, lines.reverse()),
        ),
    );
  }

  /** Change the draft, draw it, and have it scored. @param {() => unknown} action */
  async function change(action, { quietly = false } = {}) {
    const before = JSON.stringify(draft.laid);
    action();
    isBegun = !quietly && Boolean(draft.laid.length || chosen || draft.cursor);
    if (isBegun && !host.inReview) marked = null;
    const isSame = before === JSON.stringify(draft.laid) && !quietly;
    if (!isSame) isLegal = false;
    drawSquares();
    drawRack();
    if (isSame) return;
    const tiles = draft.laid.map(({ square, letter }) => [...(square ?? []), letter]);
    const own = tiles.length ? host.ask({ type: "preview", tiles }) : Promise.resolve(null);
    preview = own;
    const answer = await own;
    if (preview !== own) return;
    isLegal = Boolean(answer?.move);
    fill(submit, isLegal ? `${verb} for ${answer.score}` : verb);
    if (!quietly) host.say(answer?.text ?? "");
    drawSquares();
  }

  /** @param {Held} held @param {Square | null} square */
  async function lay(held, square, { leadsOn = true } = {}) {
    const letter = held.letter === BLANK && square ? await chooseBlank(position) : held.letter;
    chosen = null;
    change(() => {
      if (square && letter && draft.isFree(square)) draft.lay(held, square, letter);
      if (!leadsOn) draft.cursor = null;
    });
  }

  /** @param {Held} held */
  function tapTile(held) {
    if (held.square) change(() => draft.lift(held));
    else if (draft.cursor) lay(held, draft.nextFree(draft.cursor));
    else
      change(() => {
        chosen = chosen === held ? null : held;
      });
  }

  /** @param {Square} square */
  function tapSquare(square) {
    const held = draft.at(square);
    if (draft.isOld(square)) return define(square);
    if (host.inReview) return;
    // Whoever chose a tile before its square will do so again, so the next must wait for its own.
    if (chosen && !held) return lay(chosen, square, { leadsOn: false });
    change(() => {
      if (held) draft.lift(held);
      else if (`${draft.cursor}` === `${square}`) draft.across = !draft.across;
      draft.cursor = square;
    });
  }

  /** @param {Square} square */
  async function define(square) {
    host.say((await host.ask({ type: "define", square })) ?? "");
  }

  /** @param {PointerEvent} down @param {Held} held */
  function grab(down, held, tap = () => tapTile(held)) {
    if (host.inReview) return;
    const ghost = h("div", { class: "ghost" }, tileElement(held.letter, position));
    follow(down, {
      tap,
      move({ clientX, clientY }) {
        if (!ghost.isConnected) document.body.append(ghost);
        ghost.style.translate = `${clientX}px ${clientY}px`;
      },
      drop(event) {
        ghost.remove();
        const under = event && document.elementFromPoint(event.clientX, event.clientY);
        const [square, box] = [squareOf(under), rack.getBoundingClientRect()];
        if (square) lay(held, square);
        else if (event)
          change(() => {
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

  async function play() {
    const answer = await preview;
    if (!isActive) host.say("It is not your turn yet.");
    else if (answer?.move) host.play(answer.move);
    else host.say(answer?.text ?? "Lay a word first.");
  }

  /** @param {string} suggested */
  async function swap(suggested) {
    const tiles = await chooseExchange(
      draft.rack.map(({ tile }) => tile),
      position,
      suggested,
      position.mostToExchange,
    );
    if (tiles) host.play(`-${tiles}`);
  }

  async function passTurn() {
    if (
      host.verb ||
      (await confirmed(
        position.passEnds ? "Pass, and so end the game?" : "Pass this turn?",
        "Pass",
      ))
    )
      host.play("-");
  }

  async function challenge() {
    if (!canAnswer()) return;
    if (position.nameable.length) {
      const words = await chooseWords(position.nameable);
      if (words) host.play(`challenge ${words.join(" ")}`);
    } else if (await confirmed(`Challenge ${position.doubtful}?`, "Challenge"))
      host.play("challenge");
  }

  function accept() {
    if (canAnswer()) host.play("accept");
  }

  /** A letter that is on the board already is typed through. @param {string} letter @param {boolean} blank */
  function type(letter, blank) {
    const [row, column] = typedTo && draft.laid.length ? typedTo : (draft.cursor ?? CENTRE);
    /** @type {(square: Square) => Square} */
    const after = ([r, c]) => (draft.across ? [r, c + 1] : [r + 1, c]);
    const [square, held] = [draft.nextFree([row, column]), draft.find(letter, { blank })];
    if (position.board[row]?.[column]?.toUpperCase() === letter) {
      typedTo = after([row, column]);
      return change(() => {
        if (!draft.laid.length && typedTo && Math.max(...typedTo) < SIZE) draft.cursor = typedTo;
      });
    }
    if (!held || !square)
      return host.say(
        held ? "The word would run off the board." : `You have no ${position.faces[letter]} left.`,
      );
    typedTo = after(square);
    change(() => draft.lay(held, square, held.tile === BLANK ? letter.toLowerCase() : letter));
  }
  /** @type {Square | null} The square after the last letter that was typed. */
  let typedTo = null;

  /** @type {Record<string, (() => unknown) | undefined>} */
  const KEYS = {
    Enter: play,
    "!": challenge,
    "+": accept,
    Escape: () => change(() => draft.recall()),
    "=": () => define(draft.cursor ?? CENTRE),
    " ": () =>
      change(() => {
        [draft.cursor, draft.across] = [draft.cursor ?? CENTRE, !draft.across];
        announce(draft.across ? "Across" : "Down");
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
    element: h("div", { class: "scrabble" }, grid, rack, !host.inReview && tools),
    aside,
    marksOverlap: true,
    isBusy: () => isBegun || draft.laid.length > 0,
    touch:
      "Drag tiles to the board, or tap each tile and then its square. It is quicker to tap the first square and then your tiles in order. Tap the square again to go down the board, and tap a word to see what it means.",
    keys: `With a keyboard, the arrows move, Space turns, letters lay tiles, Shift lays a blank, = gives a meaning and Enter plays. On the rack, Shift with an arrow moves a tile.${host.inPuzzle ? "" : " In a game with challenges, ! challenges and + accepts."}`,
    /** @param {Position} next @param {boolean} active */
    show(next, active, finished = false) {
      if (finished) {
        draft.recall();
        draft.cursor = null;
      }
      [position, isActive, marked, chosen, typedTo] = [next, active, null, null, null];
      change(() => draft.follow(next.board, next.rack), { quietly: true });
      drawSheet();
    },
    mark(played, better) {
      marked =
        played || better ? { mark: played ?? better, kind: played ? "played" : "better" } : null;
      draft.recall();
      if (marked) draft.cursor = null;
      change(() => {}, { quietly: true });
    },
    /** @param {Mark} mark */
    hint({ tiles, exchange: suggested }) {
      if (suggested) swap(suggested);
      const layAll = () => {
        draft.recall();
        for (const [row, column, letter] of tiles) {
          const held = draft.find(letter);
          if (held) draft.lay(held, [row, column], letter);
        }
      };
      change(layAll, { quietly: true });
      grid.focus({ preventScroll: true });
    },
    press({ key, shiftKey }) {
      const [step, action, letter] = [ARROWS[key], KEYS[key], position.keys[key]];
      if (letter) type(letter, shiftKey);
      else if (step || action) {
        typedTo = null;
        const [row, column] = draft.cursor ?? CENTRE;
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
