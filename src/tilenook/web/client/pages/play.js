// A game in play. The server sends its whole state after every change.

import { howToMove, loadGame, takeKeys } from "../boards.js";
import { createClocks } from "../clocks.js";
import {
  announce,
  apology,
  button,
  confirmed,
  dialog,
  fill,
  formatted,
  h,
  isTaken,
  linkButton,
  refill,
  setTitle,
} from "../dom.js";
import { endCard } from "../end-card.js";
import { guestName, joinRematch } from "../guest.js";
import { invitationsElement } from "../invitations.js";
import { ROOT } from "../key.js";
import { go } from "../router.js";
import { connect, post } from "../server.js";

const SPEEDS = [2, 4, 10, 60];

/** @param {import("../main.js").Page} page */
export async function show(page) {
  const { main, base, signal } = page;
  const name = ROOT ? await guestName(page) : "";
  const [players, tools, result, invitations, status] = [
    "players",
    "actions tools",
    "",
    "",
    "status",
  ].map((kind) => h("div", { class: kind }));
  const message = h("p", { class: "message" });
  const stage = h("div", { class: "stage" });
  const cover = h("div");
  const card = endCard(base, signal);
  const clocks = createClocks(signal);
  /** @type {import("../boards.js").Board} */
  let board;
  /** @type {any} */
  let state = null;
  let [shown, wantsRematch, queue] = ["", false, Promise.resolve()];

  /** @param {string} text @param {string} tone */
  function say(text, tone = "") {
    message.className = `message ${tone}`;
    fill(message, text);
    if (text) announce(text);
  }

  /** @param {string} command @param {{text?: string, value?: unknown}} [details] */
  const order = (command, details) =>
    send(command, details).then(
      () => true,
      (error) => Boolean(say(error.message, "bad")),
    );

  // Messages wait their turn, since the first has to load the board.
  const send = connect(`${base}/api/play?name=${encodeURIComponent(name)}`, signal, (news) => {
    if (board) receive(news);
    else
      queue = queue
        .then(() => (news.state && !board ? layOut(news.state) : undefined))
        .then(() => receive(news));
  });

  /** @param {any} first */
  async function layOut(first) {
    const made = (await loadGame(first.game)).createBoard({
      play: (text) => order("play", { text }),
      ask: (value) => send("ask", { value }).catch(() => null),
      say,
      inReview: false,
    });
    fill(stage, made.element);
    fill(
      main,
      h("h1", { class: "unseen" }, first.title),
      h(
        "div",
        { class: "table" },
        h(
          "div",
          { class: "above" },
          first.daily && h("p", { class: "badge daily" }, first.daily),
          players,
          invitations,
          result,
        ),
        h("div", { class: "middle" }, cover, stage),
        h("div", { class: "told" }, status, message),
        h(
          "div",
          { class: "below" },
          tools,
          made.aside,
          h("p", { class: "help" }, [first.title, first.variant].filter(Boolean).join(" · ")),
        ),
      ),
    );
    takeKeys(signal, (event) => state.position && made.press(event));
    document.addEventListener("keydown", pressShortcut, { signal });
    board = made;
  }

  /** @param {KeyboardEvent} event */
  function pressShortcut(event) {
    if (state.result && /^[rg]$/.test(event.key) && !event.repeat && !isTaken(event))
      /** @type {HTMLElement | null} */ (
        result.querySelector(`[aria-keyshortcuts=${event.key}]`)
      )?.click();
    const isTyping = /** @type {Element} */ (event.target).closest("input, dialog");
    const act =
      event.ctrlKey || event.metaKey
        ? { z: undo, y: () => order("redo") }[event.key]
        : { "?": showHelp, "*": () => order("hint") }[event.key];
    if (!act || isTyping || !(state.offersHelp || act === showHelp)) return;
    event.preventDefault();
    act();
  }

  async function undo() {
    const why = "It will be under way again, and marked as helped.";
    if (!state.result || (await confirmed("Undo the end of this game?", "Undo", why)))
      order("undo");
  }

  /** @param {any} news */
  function receive(news) {
    if (news.gone) fill(main, apology(news.gone));
    else if (news.notice) {
      say(news.notice, "bad");
      message.append(
        " ",
        button("Try again", () => order("retry"), { class: "plain" }),
      );
    } else if (news.hint) {
      board.hint(news.hint.mark);
      say(`Hint: ${news.hint.advice}`, "good");
    } else draw(news.state);
  }

  /** @param {any} next */
  function draw(next) {
    const before = state;
    state = next;
    const { position, active, hosted } = state;
    if (wantsRematch && hosted?.rematch) return joinRematch(hosted.rematch);
    stage.hidden = !position;
    if (board.aside) board.aside.hidden = !position;
    const finished = Boolean(state.result);
    if (position && shown !== JSON.stringify([position, active, finished])) {
      say(position.news);
      announce(
        [position.spoken, position.news, state.result ?? whoseTurn()].filter(Boolean).join(" "),
      );
      board.show(position, active, finished);
    } else if (state.result && !before?.result) announce(state.result);
    if (!position) say("");
    shown = JSON.stringify([position, active, finished]);
    setTitle(active && hosted ? `Your turn in ${state.title}` : state.title);
    clocks.set(state.clocks);
    refill(players, [state.names, state.scores, state.turn, state.best], playerElements);
    refill(cover, [Boolean(position), state.passTo], coverElements);
    refill(status, [whoseTurn(), state.trouble, state.passTo, Boolean(position)], statusElements);
    refill(tools, [Boolean(position), state.result, state.hinting, state.autoplay], toolElements);
    refill(result, [state.result, hosted?.rematch], resultElements);
    if (state.result !== (before?.result ?? null)) {
      card.show(Boolean(state.result));
      if (state.result) result.scrollIntoView({ block: "nearest" });
    }
    if (
      state.passTo !== null &&
      (before?.passTo !== state.passTo || !before.position !== !position)
    )
      (position ? status : cover).querySelector("button")?.focus({ preventScroll: true });
    refill(invitations, [hosted?.invitations, hosted?.network, state.result], () => [
      hosted?.invitations.length > 0 &&
        !state.result &&
        invitationsElement(hosted, (text) => say(text, "bad")),
    ]);
  }

  function whoseTurn() {
    const [activity, share] = state.activity;
    if (state.result) return "";
    if (activity && !state.autoplay) return `${activity}… ${Math.round(100 * share)}%`;
    if (state.hinting) return "Thinking…";
    if (state.names.length === 1) return "";
    if (state.active) return `Your turn. ${state.absence}`.trim();
    return state.absence || `Waiting for ${state.names[state.turn]}.`;
  }

  function playerElements() {
    /** @param {string} label @param {number} score @param {boolean} isTurn @param {HTMLElement} [clock] */
    const chip = (label, score, isTurn, clock) =>
      h(
        "div",
        { class: "player", "aria-current": isTurn && "true" },
        h("bdi", {}, label),
        " ",
        clock,
        " ",
        h(
          "span",
          {},
          h("strong", {}, formatted(score)),
          state.scoreUnit && h("small", {}, ` ${state.scoreUnit}${score === 1 ? "" : "s"}`),
        ),
      );
    if (state.names.length > 1)
      return state.names.map((/** @type {string} */ each, /** @type {number} */ seat) =>
        chip(each, state.scores[seat], seat === state.turn, clocks.elements[seat]),
      );
    return [
      chip("Score", state.scores[0], false),
      state.best !== null && chip("Best", state.best, false),
    ];
  }

  function statusElements() {
    const passing = state.position && state.passTo !== null;
    return [
      state.trouble && h("p", { class: "message bad", role: "alert" }, state.trouble),
      passing
        ? button(`Hand over to ${state.names[state.passTo]}`, () => order("cover"), {
            class: "primary wide",
          })
        : whoseTurn(),
    ];
  }

  function coverElements() {
    if (state.position) return [];
    if (state.passTo === null)
      return [
        h(
          "section",
          { class: "card cover" },
          h("h2", {}, "Your friends have all the seats"),
          h("p", {}, "You can follow the score here, and review the game once it is over."),
        ),
      ];
    const who = state.names[state.passTo];
    return [
      h(
        "section",
        { class: "card cover" },
        h("h2", {}, h("bdi", {}, who), "'s turn"),
        h("p", {}, "Go on when only you can see the screen."),
        button(`I am ${who}`, () => order("uncover"), { class: "primary" }),
      ),
    ];
  }

  function toolElements() {
    const isOpen = state.position && !state.result;
    const faster = SPEEDS.find((speed) => speed > state.autoplay);
    const autoplay = () => order("autoplay", { value: faster });
    const resign = async () =>
      (await confirmed("Resign this game?", "Resign", state.resigning)) && order("resign");
    if (state.autoplay)
      return [button("Pause", () => order("stop")), faster && button("Faster", autoplay)];
    return [
      isOpen &&
        state.offersHelp &&
        button(state.hinting ? "Cancel" : "Hint", () => order(state.hinting ? "stop" : "hint")),
      state.position &&
        state.offersHelp && [button("Undo", undo), button("Redo", () => order("redo"))],
      isOpen && state.offersHelp && state.names.length === 1 && button("Autoplay", autoplay),
      isOpen && button("Resign", resign),
      button("Help", showHelp),
    ];
  }

  function showHelp() {
    dialog(`How to play ${state.title}`, (close) => [
      h("p", {}, state.guide),
      howToMove(board),
      state.offersHelp && [
        h("p", { class: "for-keyboards" }, "Press * for a hint, and Ctrl-Z to undo."),
        h("p", {}, "A game in which you took a hint or undid a move never counts as a best."),
      ],
      h(
        "div",
        { class: "actions" },
        button("Close", () => close(null), { class: "primary" }),
      ),
    ]);
  }

  function resultElements() {
    const { hosted } = state;
    if (!state.result) return [];
    const canRematch = hosted ? hosted.rematch || hosted.canRematch : state.offersHelp;
    const rematch = async () => {
      if (!hosted)
        return post(`${base}/api/rematch`).then(
          (id) => go(`/game/${id}`),
          (error) => say(error.message, "bad"),
        );
      wantsRematch = true;
      if (state.hosted.rematch) joinRematch(state.hosted.rematch);
      else wantsRematch = await order("rematch");
    };
    return [
      h(
        "section",
        { class: "card result" },
        h("h2", {}, state.result),
        state.effort && h("p", {}, state.effort),
        hosted?.rematch && h("p", {}, "A rematch is waiting."),
        h(
          "div",
          { class: "actions" },
          h(
            "a",
            { class: "button primary", href: `${base}/review`, "aria-keyshortcuts": "r" },
            "Review",
          ),
          canRematch &&
            button(state.names.length > 1 ? "Rematch" : "Play again", rematch, {
              "aria-keyshortcuts": "g",
            }),
          !ROOT && linkButton("New game", `/new/${state.game}`),
        ),
        hosted &&
          !hosted.rematch &&
          !hosted.canRematch &&
          h("p", { class: "help" }, "If the host begins a rematch, it will show here."),
        card.element,
        h(
          "p",
          { class: "help for-keyboards" },
          `Press R to review${canRematch ? ", or G to go again" : ""}.`,
        ),
      ),
    ];
  }
}
