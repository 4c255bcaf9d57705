// A round of practice: positions to try again, and words to learn.

import { loadGame, takeKeys } from "../boards.js";
import { announce, button, capitalised, fill, h, linkButton, setTitle } from "../dom.js";
import { rematchOffer } from "../guest.js";
import { ROOT } from "../key.js";
import { connect } from "../server.js";

/** @param {import("../main.js").Page} page */
export async function show(page) {
  const { main, base, signal } = page;
  setTitle("Practice");
  const offer = ROOT && rematchOffer(page);
  const back = () => linkButton("Done", base ? `${base}/review` : "/practice");
  const [place, message, remark] = [
    h("h1"),
    h("p", { class: "message" }),
    h("p", { class: "message" }),
  ];
  const [stage, tools] = [h("div", { class: "stage" }), h("div", { class: "actions" })];
  const [above, middle, told] = [
    h("div", { class: "above" }),
    h("div", { class: "middle" }),
    h("div", { class: "told" }),
  ];
  const table = h("div", { class: "table round" }, above, middle, told);
  const subject = h("div", { class: "subject", "aria-hidden": "true" });
  /** @type {import("../boards.js").Board | null} */
  let board = null;
  /** @type {string[]} Those of a card that is still open. */
  let choices = [];
  let [shown, queue] = ["", Promise.resolve()];

  /** @param {string} command @param {string} [text] */
  const order = (command, text) =>
    send(command, { text }).then(
      () => true,
      (error) => Boolean(fill(remark, error.message)),
    );
  // The name outlasts a reload, and the server keeps the round under it.
  history.replaceState({ round: history.state?.round ?? `${Math.random()}` }, "");
  const query = new URLSearchParams(location.search);
  query.set("round", history.state.round);
  const send = connect(`${base}/api/${base ? "retry" : "round"}?${query}`, signal, (news) => {
    queue = queue.then(() => receive(news));
  });
  takeKeys(signal, (event) => {
    if (board) return board.press(event);
    const choice = choices.find(([initial]) => initial === event.key.toLowerCase());
    if (choice) order("play", choice);
    return Boolean(choice);
  });

  /** @param {string} title @param {import("../dom.js").Child[]} children */
  function showSheet(title, ...children) {
    [board, shown] = [null, ""];
    fill(main, offer, h("section", { class: "card narrow" }, h("h1", {}, title), children));
  }

  /** @param {any} news */
  async function receive({ gone, progress, state }) {
    choices = (!state?.isAnswered && state?.card?.choices) || [];
    if (gone) return showSheet("Sorry", h("p", {}, gone), back());
    if (progress)
      return showSheet(
        "Reviewing your games…",
        h("progress", { value: progress[1], "aria-label": progress[0] }),
      );
    if (state.result) {
      const again =
        state.hasMore && button("Another round", () => order("again"), { class: "primary" });
      return showSheet(
        state.result,
        h("p", {}, state.left),
        h(
          "div",
          { class: "actions" },
          again,
          !base && !again && linkButton("Play a game", "/", "primary"),
          back(),
        ),
      );
    }
    if (shown !== state.place) {
      shown = state.place;
      board = state.card ? null : await createBoard(state.game);
      fill(stage, board ? board.element : cardElement(state.card));
      if (board) {
        fill(above, place, message, tools);
        fill(middle, stage);
        fill(told, remark);
      }
      fill(
        main,
        offer,
        board
          ? table
          : h("section", { class: "card narrow drill" }, place, stage, message, remark, tools),
      );
      stage.querySelector("input")?.focus();
    }
    board?.show(state.position, !state.isAnswered);
    if (state.isAnswered) board?.mark(board.marksOverlap ? null : state.played, state.better);
    for (const field of stage.querySelectorAll("fieldset")) field.disabled = state.isAnswered;
    const [topic, count] = state.place.split("  ·  ");
    fill(place, topic, " ", h("small", {}, count));
    fill(
      subject,
      [...(state.card?.subject ?? "")].map((letter) => h("span", {}, letter)),
    );
    message.className = `message ${state.tone}`;
    fill(message, state.text !== state.card?.question && state.text);
    fill(remark);
    announce(state.text);
    const next = button(state.isAnswered ? "Next" : "Skip", () => order("next"), {
      class: state.isAnswered && "primary",
    });
    fill(
      tools,
      !state.isAnswered &&
        button(state.canNudge ? "Nudge" : "Show the answer", () => order("help")),
      next,
      back(),
    );
    if (state.isAnswered) next.focus({ preventScroll: true });
  }

  /** @param {string} game */
  async function createBoard(game) {
    return (await loadGame(game)).createBoard({
      play: (move) => {
        fill(remark, "Thinking…");
        return order("play", move);
      },
      ask: (value) => send("ask", { value }).catch(() => null),
      say: (text) => fill(remark, text),
      inReview: false,
    });
  }

  /** @param {{question: string, choices: string[]}} card */
  function cardElement({ question, choices: offered }) {
    const field = h("input", {
      type: "text",
      "aria-label": "Your answer",
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
    });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (field.value.trim()) order("play", field.value);
    };
    const answers = offered.length
      ? offered.map((choice) => button(capitalised(choice), () => order("play", choice)))
      : [field, h("button", { class: "primary" }, "Answer")];
    return h(
      "form",
      { onsubmit },
      subject,
      h("h2", {}, question),
      h("fieldset", { class: "actions", "aria-label": "Answer" }, answers),
    );
  }
}
