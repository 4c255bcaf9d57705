// The analysis board: any position, its best moves, and one's own among them.

import { howToMove, loadGame, takeKeys } from "../boards.js";
import { candidateTable } from "../candidates.js";
import {
  announce,
  apology,
  button,
  capitalised,
  copyText,
  dialog,
  fill,
  h,
  linkButton,
  setTitle,
} from "../dom.js";
import { connect } from "../server.js";
import { askFirst, askForList } from "./review.js";

/** @typedef {import("../candidates.js").Candidate} Candidate */

/** @param {import("../main.js").Page} page */
export async function show(page) {
  const { main, base, part, signal } = page;
  setTitle("Analysis");
  const [heading, players] = [h("h1"), h("div", { class: "players" })];
  const [message, list] = [h("p", { class: "message" }), h("div", { class: "ranking" })];
  const [notes, variant] = [h("div"), h("p", { class: "help" })];
  const back = button("‹ Back", () => order("back"));
  const forward = button("Game's move ›", () => order("forward"), { hidden: !base });
  const playOn = button("Play on ›", () => order("play", { text: chosen?.move }), {
    class: "primary",
  });
  /** @type {import("../boards.js").Board} */
  let board;
  /** @type {{title: string, hand: string, hand_help: string, notation: string}} */
  let words;
  /** @type {any} */
  let state;
  /** @type {Candidate | undefined} */
  let chosen;
  /** @type {{headings: string[], rows: Candidate[]}} */
  let ranking = { headings: [], rows: [] };
  let queue = Promise.resolve();

  const send = connect(`${base}/api/analysis${part && `/${part}`}`, signal, (news) => {
    queue = queue.then(() => receive(news));
  });

  /** @param {string} text */
  function say(text, tone = "") {
    message.className = `message ${tone}`;
    fill(message, text);
    if (text) announce(text);
  }

  /** @param {string} command @param {{text?: string, value?: unknown}} [details] */
  function order(command, details) {
    return send(command, details).then(
      () => true,
      (error) => Boolean(say(error.message, "bad")),
    );
  }

  /** @param {any} news */
  async function receive(news) {
    if ("canAsk" in news) askFirst(page, news.canAsk, "Analyse");
    else if (news.needsList) askForList(page, news);
    else if (news.gone) fill(main, apology(news.gone));
    else if (news.ready) await begin(news.ready);
    else if (news.state) drawPosition(news.state);
    else if (news.failure) fill(list, h("p", { class: "message bad" }, news.failure));
    else if (news.progress) drawProgress(news.progress);
    else if (news.ranking) {
      ranking = news.ranking;
      // A move that is begun is not swept away by a ranking that comes late.
      if (board.isBusy?.()) drawList();
      else choose(ranking.rows[news.ranking.first]);
    }
  }

  /** The server tells this first on every socket. @param {any} ready */
  async function begin(ready) {
    if (!board) {
      words = ready;
      setTitle(`${words.title} analysis`);
      board = (await loadGame(ready.game)).createBoard({
        play: (text) => order("try", { text }),
        ask: (value) => send("ask", { value }).catch(() => null),
        say,
        inReview: false,
        verb: "Try",
      });
    }
    const at = Math.max(Number(location.hash.slice(1)) - 1, 0) || 0;
    const kept = history.state?.place;
    const open = (/** @type {unknown} */ value) => send("open", { value });
    open(kept ?? { at }).catch((error) =>
      open({}).then(
        () => queue.then(() => say(error.message, "bad")),
        () => {},
      ),
    );
  }

  /** @param {any} next */
  function drawPosition(next) {
    if (!state) layOut();
    [state, ranking, chosen] = [next, { headings: [], rows: [] }, undefined];
    history.replaceState({ place: state.place }, "", base && `#${(state.place.at ?? 0) + 1}`);
    fill(heading, state.heading);
    fill(variant, `Rules: ${state.variant}.`);
    fill(
      players,
      state.names.map((/** @type {string} */ name, /** @type {number} */ seat) =>
        h(
          "div",
          { class: "player", "aria-current": seat === state.turn && "true" },
          h("bdi", {}, name),
          h("strong", {}, state.scores[seat]),
        ),
      ),
    );
    fill(
      notes,
      state.warnings.map((/** @type {string} */ each) =>
        h("p", { class: "message warning" }, each),
      ),
    );
    board.show(state.position, !state.obstacle);
    board.mark(null, null);
    [back.disabled, forward.disabled, playOn.disabled] = [
      !state.canGoBack,
      !state.canGoForward,
      true,
    ];
    say(state.obstacle);
    if (state.obstacle) fill(list);
    else drawProgress(["", 0]);
  }

  /** @param {[string, number]} progress */
  function drawProgress([activity, share]) {
    const text = `${activity || "Thinking"}…`;
    fill(
      list,
      h("p", { class: "muted" }, text),
      h("progress", { value: share, "aria-label": text }),
    );
  }

  function drawList() {
    const hadFocus = list.contains(document.activeElement);
    /** @param {Candidate} candidate */
    const lay = (candidate) => {
      choose(candidate);
      if (board.element.getBoundingClientRect().top < 0) board.element.scrollIntoView();
    };
    fill(list, candidateTable(ranking.headings, ranking.rows, lay, chosen));
    if (hadFocus)
      /** @type {HTMLElement | null} */ (list.querySelector("[aria-current] button"))?.focus();
  }

  /** @param {Candidate | undefined} candidate */
  function choose(candidate) {
    if (!candidate) return;
    chosen = candidate;
    playOn.disabled = false;
    board.mark(candidate.label === "played" ? candidate.mark : null, candidate.mark);
    say(candidate.note, candidate === ranking.rows[0] ? "good" : "");
    drawList();
  }

  /**
   * A dialog stays open, with what was typed, until the server takes it.
   * @param {string} title
   * @param {HTMLElement[]} fields
   * @param {[label: string, ask: () => Promise<unknown>][]} actions The last is the usual one.
   */
  function ask(title, fields, actions) {
    dialog(title, (close) => {
      const problem = h("p", { class: "message bad", role: "alert" });
      const run = (/** @type {() => Promise<unknown>} */ action) =>
        action().then(close, (error) => fill(problem, error.message));
      const buttons = actions.map(([label, action], n) =>
        button(label, () => run(action), { class: n === actions.length - 1 && "primary" }),
      );
      /** @param {KeyboardEvent} event */
      const onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        buttons.at(-1)?.click();
      };
      return [
        h("div", { onkeydown }, fields),
        problem,
        h(
          "div",
          { class: "actions" },
          button("Cancel", () => close(null)),
          buttons,
        ),
      ];
    });
  }

  function setHands() {
    /** @type {HTMLInputElement[]} */
    const inputs = state.hands.map((/** @type {string} */ value, /** @type {number} */ seat) =>
      h("input", {
        type: "text",
        id: `hand-${seat}`,
        value,
        maxlength: 60,
        autocapitalize: "characters",
        autocomplete: "off",
        spellcheck: "false",
        autofocus: seat === state.turn,
      }),
    );
    const fields = inputs.map((input, seat) =>
      h(
        "div",
        { class: "field" },
        h(
          "label",
          { for: input.id },
          h("bdi", {}, state.names[seat]),
          seat === state.turn && ", to move",
        ),
        input,
      ),
    );
    const set = () => send("hands", { value: inputs.map(({ value }) => value) });
    const fillUp = async () => {
      if (inputs.some(({ value }, seat) => value !== state.hands[seat])) await set();
      await queue;
      if (state.hasShortHand) await send("fill");
    };
    ask(
      `${capitalised(words.hand)}s`,
      [...fields, h("p", { class: "help" }, words.hand_help, " Fill up draws the rest at random.")],
      [
        ["Fill up", fillUp],
        ["Set", set],
      ],
    );
    inputs[state.turn]?.select();
  }

  function exchangePosition() {
    const label = `The position, in ${words.notation}`;
    const field = h(
      "textarea",
      { rows: 6, "aria-label": label, maxlength: 2000, autocapitalize: "off", spellcheck: "false" },
      state.text,
    );
    const copy = async () => copyText(field) && say("The position is copied.", "good");
    const help = h("p", { class: "help" }, "Copy this position, or paste another in its place.");
    ask(
      label,
      [field, help],
      [
        ["Copy", copy],
        ["Open", () => send("paste", { text: field.value })],
      ],
    );
    field.select();
  }

  function layOut() {
    const tools = h(
      "div",
      { class: "actions tools" },
      button(`Set the ${words.hand}s`, setHands),
      button("Copy or paste", exchangePosition),
      base && linkButton("Review", `${base}/review`),
    );
    fill(
      main,
      h(
        "div",
        { class: "table analysis" },
        h(
          "div",
          { class: "above" },
          heading,
          players,
          h("div", { class: "controls" }, back, forward, playOn),
        ),
        h("div", { class: "middle" }, h("div", { class: "stage" }, board.element)),
        h("div", { class: "told" }, message),
        h(
          "div",
          { class: "below" },
          list,
          tools,
          notes,
          board.aside,
          h(
            "details",
            { class: "card" },
            h("summary", {}, "How to use it"),
            h("p", {}, GUIDE),
            howToMove(board),
            variant,
          ),
        ),
      ),
    );
    takeKeys(signal, (event) => {
      const step = { PageUp: back, PageDown: base ? forward : playOn }[event.key];
      step?.click();
      return Boolean(step) || board.press(event);
    });
  }
}

const GUIDE =
  "Make a move on the board to see it ranked among the best. Choose a move in the list to lay it out, and Play on to see the position after it. Page Up goes back, and Page Down goes on. Nothing here changes the game.";
