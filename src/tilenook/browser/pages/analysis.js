// The analysis board: any position, its best moves, and one's own among them.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import {
  askFor,
  button,
  candidateTable,
  command,
  copyText,
  howToMove,
  link,
  message,
  playerChip,
  popUp,
  progress,
  putPlace,
  REPEATS,
  textField,
  typedIn,
  VERBATIM,
} from "../widgets.js";

/** @typedef {import("../types.js").AnalysisState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const guide = _(
    "Make a move on the board to see it ranked among the best. Choose a move in the list to lay it out, and Play on to see the position after it. Page Up goes back, and Page Down goes on. Nothing here changes the game.",
  );
  return el(
    "div.table.analysis",
    {},
    el(
      "div.above",
      {},
      el("h1", {}, state.heading),
      el(
        "div.players",
        {},
        state.players.map((player) => playerChip(player)),
      ),
      el(
        "div.controls",
        REPEATS,
        button(_("‹ Back"), () => page.send("GoBack"), { disabled: !page.can("GoBack") }),
        (state.review_address || page.can("FollowGame")) &&
          button(
            state.is_on_record || !page.can("FollowGame") ? _("Game's move ›") : _("Your line ›"),
            () => page.send("FollowGame"),
            {
              disabled: !page.can("FollowGame"),
            },
          ),
        button(_("Play on ›"), () => playOn(page), {
          class: "primary",
          disabled: !page.can("PlayMove"),
        }),
      ),
    ),
    el("div.middle", {}, el("div.stage", {}, board?.element)),
    el(
      "div.told",
      {},
      page.said.at(-1)?.text ? page.message() : message(state.comment),
      page.can("PlacePieces") ? piecesForm(page) : whyView(state, page),
    ),
    el(
      "div.below",
      {},
      el(
        "div.ranking",
        {},
        state.thinking && el("div", {}, progress(state.thinking)),
        state.candidates && candidateTable(page, state.candidates),
      ),
      el(
        "div.actions.tools",
        {},
        button(state.hands_title, () => setHands(state, page), { disabled: !page.can("SetHands") }),
        !page.can("PlacePieces") &&
          command(page, _("Place tiles"), "EditBoard", {}, { is_wanted: true }),
        state.lines.length > 0 && button(_("Your lines"), () => chooseLine(state, page)),
        button(_("Copy or paste"), () => exchangePosition(state, page)),
        link(_("Review"), state.review_address),
      ),
      el(
        "div",
        {},
        state.warnings.map((text) => message({ text, tone: "warning" })),
      ),
      board?.aside,
      el(
        "details.card",
        {},
        el("summary", {}, _("How to use it")),
        el("p", {}, guide),
        howToMove(board),
        el("p.help", {}, state.variant),
      ),
    ),
  );
}

/** @param {State} state @param {Page} page */
function whyView({ candidates, shows_why, why }, page) {
  const toggle = () => page.send("ShowWhy", { is_wanted: !shows_why });
  /** @param {string} label @param {number} index */
  const step = (label, index) =>
    button(label, () => page.send("LaySequel", { index }), { disabled: !why?.table?.rows[index] });
  return (
    candidates && [
      el(
        "div.actions.tools",
        REPEATS,
        button(_("Why?"), toggle, { "aria-pressed": `${shows_why}` }),
        button(_("Think longer"), () => page.ask("ThinkLonger"), {
          disabled: !page.can("ThinkLonger"),
        }),
        why?.is_line &&
          why.table && [
            step(_("‹ Step"), why.table.laid - 1),
            step(_("Step ›"), why.table.laid + 1),
          ],
      ),
      why &&
        el(
          "div.why",
          {},
          el("div", {}, why.thinking && progress(why.thinking)),
          el("p", { role: "status" }, why.summary),
          why.table && candidateTable(page, why.table, why.title, "LaySequel"),
        ),
    ]
  );
}

/** @param {Page} page */
function piecesForm(page) {
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const [field, text] = [piecesField(), piecesField().value];
    if ((await page.send("PlacePieces", { text })) && field.value === text) field.value = "";
  }
  return el(
    "form.pieces",
    { onsubmit },
    textField("pieces", _("Tiles"), { ...VERBATIM, placeholder: _("8D WORD") }),
    el("button.primary", {}, _("Lay them")),
    command(page, _("Done"), "EditBoard", {}, { is_wanted: false }),
  );
}

function piecesField() {
  return /** @type {HTMLInputElement} */ (document.getElementById("pieces"));
}

/** @param {string} place */
export function takePlace(place) {
  putPlace(piecesField(), place);
}

/** @param {State} state @param {Page} page */
function chooseLine({ lines }, page) {
  popUp(_("Your lines"), (close) => {
    /** @param {"OpenLine" | "RemoveLine"} name @param {number} index */
    const act = (name, index) => () => page.send(name, { index }).then(() => close(null));
    const rows = lines.map((line, index) =>
      el(
        "li",
        {},
        el(
          "div.spread",
          {},
          button(line, act("OpenLine", index), { class: "plain line" }),
          button(_("Remove"), act("RemoveLine", index)),
        ),
      ),
    );
    return [
      el("ul.rows", {}, rows),
      el(
        "div.actions",
        {},
        button(_("Close"), () => close(null)),
      ),
    ];
  });
}

/** @param {State} state @param {State} before */
export function changed({ comment, actions }, before) {
  if (actions.includes("PlacePieces") && !before.actions?.includes("PlacePieces"))
    piecesField().focus();
  if (comment !== before.comment && comment.text) announce(comment.text);
}

/** @param {KeyboardEvent} event @param {State} state @param {Page} page */
export function press({ key }, { review_address }, page) {
  if (key === "PageUp" && page.can("GoBack")) page.send("GoBack");
  if (key === "PageDown" && page.can("FollowGame")) page.send("FollowGame");
  else if (key === "PageDown" && !review_address && page.can("PlayMove")) playOn(page);
  return key === "PageUp" || key === "PageDown";
}

/** What is on the board is played: the player's own tiles, or else the move of the list. @param {Page} page */
async function playOn(page) {
  const { board } = page.boards;
  const text = board?.isBusy?.() ? await board.laidMove?.() : "";
  if (typeof text === "string") page.send("PlayMove", { text });
  else page.say(_("That is no legal move. Finish it, or choose one from the list."), "bad");
}

/** @param {State} state @param {Page} page */
function setHands({ players, hands, scores, word_lists, hands_title, hands_help }, page) {
  const pairs = players.map(({ name, is_to_move }, seat) =>
    el(
      "div.hand-and-score",
      {},
      textField(`hand-${seat}`, is_to_move ? _("{name}, to move", { name }) : name, {
        ...VERBATIM,
        value: hands[seat],
        autofocus: is_to_move,
      }),
      textField(`score-${seat}`, _("Score"), {
        value: `${scores[seat]}`,
        "aria-label": _("Score of {name}", { name }),
        maxlength: 6,
      }),
    ),
  );
  const lists = el(
    "select",
    { id: "word-list" },
    word_lists.map(([value, title]) => el("option", { value }, title)),
  );
  const fields = [pairs, el("div.field", {}, el("label", { for: "word-list" }, _("Words")), lists)];
  /** @param {HTMLFormElement} form */
  const set = (form) =>
    page.ask("SetHands", {
      hands: typedIn(form).filter((_text, at) => at % 2 === 0),
      scores: typedIn(form).filter((_text, at) => at % 2 === 1),
      word_list: form.querySelector("select")?.value ?? "",
    });
  /** @param {HTMLFormElement} form */
  async function fillUp(form) {
    const reply = await set(form);
    return reply.error || !page.can("FillHands") ? reply : page.ask("FillHands");
  }
  const help = el("p.help", {}, hands_help, " ", _("Fill up draws the rest at random."));
  askFor(
    hands_title,
    [fields, help],
    [
      [_("Fill up"), fillUp],
      [_("Set"), set],
    ],
  );
}

/** @param {State} state @param {Page} page */
function exchangePosition({ notation, position }, page) {
  const label = _("The position, in {notation}", { notation });
  const field = el(
    "textarea",
    { rows: 6, "aria-label": label, maxlength: 2000, autocapitalize: "off", spellcheck: "false" },
    position,
  );
  /** @param {HTMLFormElement} form */
  async function copy(form) {
    if (copyText(form.querySelector("textarea"))) page.say(_("The position is copied."), "good");
    return {};
  }
  /** @param {HTMLFormElement} form */
  const open = (form) =>
    page.ask("OpenPosition", {
      text: form.querySelector("textarea")?.value.replace(/\s/g, " ") ?? "",
    });
  const help = el("p.help", {}, _("Copy this position, or paste another in its place."));
  askFor(
    label,
    [field, help],
    [
      [_("Copy"), copy],
      [_("Open"), open],
    ],
  );
}
