// One daily puzzle, on its game's own board: the tries, and then the answer.

import { howToMove, loadGame, takeKeys } from "../boards.js";
import {
  announce,
  apology,
  button,
  confirmed,
  fill,
  h,
  linkButton,
  refill,
  setTitle,
} from "../dom.js";
import { connect } from "../server.js";

/** @param {import("../main.js").Page} page */
export async function show({ main, part, signal }) {
  const [date = "", game = ""] = part.split("/");
  const [title, heading, remarks] = [h("h1"), h("span", { class: "badge" }), h("div")];
  const [stage, tools, said] = [
    h("div", { class: "stage" }),
    h("div", { class: "actions tools" }),
    h("p", { class: "message", role: "status" }),
  ];
  const guide = h("div", { class: "how-to-move" });
  const table = h(
    "div",
    { class: "table puzzle" },
    h("div", { class: "above" }, h("div", { class: "spread" }, title, heading), remarks),
    h("div", { class: "middle" }, stage),
    h("div", { class: "told" }, said, tools, guide),
  );
  /** @type {import("../boards.js").Board | null} */
  let board = null;
  let [phase, queue] = ["", Promise.resolve()];

  /** @param {string} command @param {string} [text] */
  const order = (command, text) =>
    send(command, { text }).then(
      () => true,
      (error) => queue.then(() => Boolean(fill(said, error.message))),
    );
  const send = connect(`/api/puzzle?${new URLSearchParams({ date, game })}`, signal, (news) => {
    queue = queue.then(() => receive(news));
  });
  takeKeys(signal, (event) => {
    if (phase === "playing") return board?.press(event);
    const step = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    return phase === "over" && step ? Boolean(order(step)) : false;
  });

  async function giveUp() {
    if (await confirmed("Give up, and see the answer?", "Give up")) order("give up");
  }

  /** @param {any} state */
  function controls({ hasBack, hasForward, next }) {
    if (phase !== "over")
      return [
        phase === "failed" && button("Try again", () => order("again"), { class: "primary" }),
        button("Give up", giveUp),
        linkButton("All puzzles", `/daily/${date}`),
      ];
    return [
      hasForward && !hasBack && h("p", { class: "help" }, "Next step goes through the answer."),
      button("Step back", () => order("back"), { disabled: !hasBack }),
      button("Next step", () => order("forward"), { disabled: !hasForward }),
      next && linkButton("Next puzzle", `/daily/${date}/${next}`, "primary"),
      linkButton("Results", `/daily/${date}`, next ? "" : "primary"),
    ];
  }

  /** @param {any} news */
  async function receive({ gone, state }) {
    if (gone) return fill(main, apology(gone, linkButton("Today's puzzles", "/daily")));
    if (!board) {
      board = (await loadGame(game)).createBoard({
        play: (move) => order("play", move),
        ask: (value) => send("ask", { value }).catch(() => null),
        say: (text) => fill(said, text),
        inReview: false,
        inPuzzle: true,
      });
      setTitle(state.title);
      fill(title, state.title);
      fill(stage, board.element);
      fill(guide, howToMove(board, "help"));
      fill(main, table);
    }
    const hasChanged = phase !== state.phase;
    table.dataset.phase = phase = state.phase;
    board.show(state.position, phase === "playing");
    if (state.better) board.mark(null, state.better);
    fill(heading, state.heading);
    /** @type {[string, string][]} */
    const told = state.remarks;
    fill(
      remarks,
      told.map(([text, tone]) => h("p", { class: tone !== "text" && `message ${tone}` }, text)),
    );
    fill(said, state.trouble);
    const latest = hasChanged ? told : told.slice(1);
    announce(
      [
        state.position.spoken || state.position.news,
        hasChanged && `${state.heading}.`,
        ...latest.map(([text]) => text),
      ]
        .filter(Boolean)
        .join(" "),
    );
    refill(tools, [phase, state.hasBack, state.hasForward], () => controls(state));
    if (hasChanged)
      /** @type {HTMLElement | null} */ (tools.querySelector(".primary"))?.focus({
        preventScroll: true,
      });
  }
}
