// The owner's first page: the three games, and those that are under way.

import { loadGame } from "../boards.js";
import { button, fill, h, linkButton, setTitle } from "../dom.js";
import { go } from "../router.js";
import { get, post } from "../server.js";
import { puzzleLinks } from "./daily.js";
import { gameRow } from "./saved.js";

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("");
  const [{ games, unfinished, due }, today] = await Promise.all([
    get("/api/home", signal),
    get("/api/puzzles", signal),
  ]);
  const message = h("p", { class: "message bad", role: "status" });

  /** @param {{name: string, title: string, blurb: string, daily: string, dailyRules: string}} game */
  async function card({ name, title, blurb, daily, dailyRules }) {
    const { picture } = await loadGame(name);
    const playDaily = () =>
      post(`/api/daily/${name}`).then(
        (id) => go(`/game/${id}`),
        (error) => fill(message, error.message),
      );
    return h(
      "section",
      { class: "card game-card" },
      h("div", { class: "picture", "aria-hidden": "true" }, picture()),
      h("div", {}, h("h2", {}, title), h("p", { class: "muted" }, blurb)),
      h(
        "div",
        { class: "actions" },
        h(
          "a",
          { class: "button primary", href: `/new/${name}`, "aria-label": `Play ${title}` },
          "Play",
        ),
        button("Today's game", playDaily, { "aria-label": `Today's game of ${title}` }),
      ),
      h(
        "p",
        { class: "help" },
        daily ? `Today's game: ${daily}.` : `Today's game is the same for everyone: ${dailyRules}.`,
      ),
    );
  }

  fill(
    main,
    h("h1", { class: "hero" }, "Play a game, then see how to play it better."),
    h(
      "section",
      { class: "card" },
      h(
        "div",
        { class: "spread" },
        h("h2", {}, "Daily puzzles"),
        h("a", { href: "/daily" }, "Streak and calendar"),
      ),
      h("p", { class: "muted" }, today.invitation),
      puzzleLinks(today),
    ),
    unfinished.length > 0 &&
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Continue"),
        h(
          "ul",
          { class: "rows" },
          unfinished.map((/** @type {any} */ game) => gameRow(game)),
        ),
      ),
    h("div", { class: "game-cards" }, await Promise.all(games.map(card))),
    message,
    due > 0 &&
      h(
        "section",
        { class: "card spread" },
        h("p", {}, `The coach has ${due} ${due === 1 ? "thing" : "things"} for you to practise.`),
        linkButton("Practise", "/practice"),
      ),
  );
}
