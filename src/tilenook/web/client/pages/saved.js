// The saved games, and records in and out as files.

import {
  button,
  capitalised,
  confirmed,
  dialog,
  fill,
  formatted,
  h,
  linkButton,
  setTitle,
} from "../dom.js";
import { fieldElement } from "../fields.js";
import { get, post } from "../server.js";

/**
 * @typedef {object} Saved
 * @property {number} id
 * @property {string} title
 * @property {string[]} players
 * @property {number[]} scores
 * @property {string} about
 * @property {string} standing
 * @property {boolean} finished
 * @property {boolean} hasAnalysis
 * @property {boolean} [awaitsFriends] Then there is no advice until it ends.
 * @property {boolean} [isUnclaimed] An import that counts for nobody.
 * @property {string | null} daily
 * @property {string} played
 */

/** @param {Saved} game @param {(HTMLElement | false)[]} more */
export function gameRow(
  { id, title, players, scores, about, standing, finished, daily, played },
  ...more
) {
  const sides = players.map((name, seat) => [
    seat ? ", " : "",
    h("bdi", {}, name),
    `: ${formatted(scores[seat] ?? 0)}`,
  ]);
  return h(
    "li",
    { class: "spread" },
    h(
      "div",
      {},
      h("p", {}, h("strong", {}, title), daily && `, daily game of ${daily}`, " · ", ...sides),
      h("p", { class: "help" }, `${capitalised(standing)} · ${about} · ${played}`),
    ),
    h(
      "div",
      { class: "actions" },
      finished
        ? linkButton("Review", `/game/${id}/review`)
        : linkButton("Resume", `/game/${id}`, "primary"),
      more,
    ),
  );
}

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("Saved games");
  const [list, message] = [h("ul", { class: "rows" }), h("div", { role: "status" })];
  const tools = h("div", { class: "actions" });
  const more = button("Show more", () => load(list.children.length));
  const importFields = h("div");
  /** @type {Record<string, string>} */
  const importValues = {};
  /** @param {Error} error */
  const showError = (error) => fill(message, h("p", { class: "message bad" }, error.message));

  /** @param {import("../fields.js").Field} field */
  function importField(field) {
    return fieldElement({ ...field, value: importValues[field.name] ?? "" }, (value) => {
      importValues[field.name] = value;
      if (!document.getElementById(`field-${field.name}-${value}`)) load(0);
    });
  }

  /** @param {Saved} game */
  function row(game) {
    const remove = async () => {
      if (
        !(await confirmed(
          `Delete this game of ${game.title}?`,
          "Delete",
          "Its score stays in your history, and its exercises in Practice.",
        ))
      )
        return;
      post(`/game/${game.id}/api/delete`).then(() => load(0), showError);
    };
    const claim = async () => {
      const seat = await dialog("Which player were you?", (close) => [
        h("p", {}, "This imported game will then count in your records and your rating."),
        h(
          "div",
          { class: "actions" },
          game.players.map((name, seat) => button(name, () => close(seat))),
          button("Cancel", () => close(null)),
        ),
      ]);
      if (seat === null) return;
      post(`/game/${game.id}/api/claim`, seat).then(() => {
        fill(message, h("p", { class: "message good" }, "The game now counts as yours."));
        return load(0);
      }, showError);
    };
    const element = gameRow(
      game,
      game.finished
        ? linkButton("Open", `/game/${game.id}`)
        : !game.awaitsFriends && linkButton("Review", `/game/${game.id}/review`),
      game.hasAnalysis && !game.awaitsFriends && linkButton("Analyse", `/game/${game.id}/analysis`),
      !game.awaitsFriends &&
        h(
          "a",
          { class: "button", href: `/game/${game.id}/api/export`, download: true },
          "Download",
        ),
      button("Delete", remove),
    );
    if (game.isUnclaimed)
      element.firstElementChild?.append(
        h(
          "p",
          { class: "help" },
          "Imported, and counts for nobody. ",
          button("I played this", claim),
        ),
      );
    return element;
  }

  /** @param {number} skip */
  async function load(skip) {
    const { games, hasMore, boards, ...form } = await get(`/api/games?skip=${skip}`, signal);
    fill(importFields, form.importFields.map(importField));
    if (!skip)
      fill(
        list,
        !games.length &&
          h(
            "li",
            { class: "muted" },
            "There is no saved game yet. Every game that you begin is saved here.",
          ),
      );
    list.append(...games.map(row));
    const links = Object.entries(boards).map(([game, title]) =>
      linkButton(`${title} analysis board`, `/analysis/${game}`),
    );
    fill(
      tools,
      links,
      button("Import a file", () => picker.click()),
    );
    more.hidden = !hasMore;
  }

  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", async () => {
    fill(message);
    for (const file of [...(picker.files ?? [])]) {
      const query = new URLSearchParams({ ...importValues, name: file.name });
      const [text, tone] = await post(`/api/import?${query}`, file).then(
        (done) => [done, "good"],
        (error) => [error.message, "bad"],
      );
      message.append(h("p", { class: `message ${tone}` }, text));
    }
    picker.value = "";
    await load(0);
  });

  await load(0);
  fill(
    main,
    h(
      "section",
      { class: "card" },
      h("div", { class: "spread" }, h("h1", {}, "Saved games"), tools, picker),
      h("details", {}, h("summary", {}, "Words and tiles for an imported record"), importFields),
      message,
      list,
      more,
    ),
  );
}
