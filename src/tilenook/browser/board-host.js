// A State's board, shown on the game's own script. Any screen may have one.

import { loadGame } from "./boards.js";

/** @typedef {import("./types.js").DrawnBoard} DrawnBoard */

export class BoardHost {
  /** @type {import("./boards.js").Board | null} */
  board = null;
  /** @type {Map<string, import("./boards.js").Board>} */
  made = new Map();
  /** @type {DrawnBoard | null} */
  drawn = null;
  /** @type {import("./boards.js").Board | null} One that `load` has just shown. */
  fresh = null;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {DrawnBoard | null} drawn */
  async load(drawn) {
    if (!drawn || this.made.has(drawn.key)) return;
    const [{ page }, { key, purpose }] = [this, drawn];
    const board = (await loadGame(drawn.game)).createBoard({
      play: (text) => this.play(text),
      ask: async (question) => (await page.ask("Ask", { question })).answer ?? null,
      say: (text, tone) => page.say(text, tone),
      lookUp: (text) => page.lookups.offer(text),
      keep: (text) => !isOnlyShown(drawn) && page.ask("KeepDraft", { board: key, text }),
      takePlace: purpose === "entry" && ((place) => page.drawing?.takePlace?.(place, page)),
      inReview: isOnlyShown(drawn),
      inGame: purpose === "play",
      inPuzzle: purpose === "puzzle",
      onlyTries: purpose === "analysis",
    });
    board.show(drawn.position, drawn.is_active, drawn.is_finished);
    if (drawn.draft) board.restore?.(drawn.draft);
    this.made.set(key, board);
    this.fresh = board;
  }

  /** @param {DrawnBoard | null} drawn */
  show(drawn, { anew = false } = {}) {
    const [before, board] = [this.drawn, (drawn && this.made.get(drawn.key)) ?? null];
    [this.drawn, this.board] = [drawn, board];
    if (!drawn || !board) return;
    /** @param {(keyof DrawnBoard)[]} names */
    const differs = (...names) =>
      anew || names.some((name) => JSON.stringify(drawn[name]) !== JSON.stringify(before?.[name]));
    const hasMoved = differs("key", "position", "is_active", "is_finished");
    if (hasMoved && board !== this.fresh) {
      this.page.said =
        drawn.purpose === "play" ? [{ text: drawn.position.news, tone: "text" }] : [];
      board.show(drawn.position, drawn.is_active, drawn.is_finished);
    } else if (hasMoved && drawn.purpose === "play" && !board.isBusy?.())
      this.page.said = [{ text: drawn.position.news, tone: "text" }];
    this.fresh = null;
    if (differs("pointed") || (hasMoved && drawn.pointed.length)) board.point?.(drawn.pointed);
    if (drawn.hint && (hasMoved || differs("hint"))) board.hint(drawn.hint);
    // A move that is begun is not swept away by a ranking that comes late.
    const isLate = !before?.better && drawn.is_active && board.isBusy?.();
    if (drawn.purpose !== "play" && (hasMoved || differs("played", "better")) && !isLate)
      board.mark(
        drawn.purpose === "practice" && board.marksOverlap ? null : drawn.played,
        drawn.better,
      );
  }

  /** @param {string} text */
  async play(text) {
    const isMade = await this.page.send("MakeMove", { text });
    // A move that is only tried leaves the position as it was, so its tiles must be taken up.
    if (isMade && this.drawn?.purpose === "analysis") this.show(this.drawn, { anew: true });
    return isMade;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return !isOnlyShown(this.drawn) && this.board?.press(event);
  }
}

/** Whether no move is made on it. @param {DrawnBoard | null} drawn */
function isOnlyShown(drawn) {
  return drawn?.purpose === "review" || drawn?.purpose === "entry";
}
