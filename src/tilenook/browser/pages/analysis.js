// The analysis board: any position, its best moves, and one's own among them.

import {
  button,
  command,
  copyText,
  labelled,
  link,
  PRIMARY,
  putPlace,
  REPEATS,
  select,
  steadyCommand,
  TILES,
  textField,
} from "../controls.js";
import { askFor, dialog } from "../dialogs.js";
import { announce, byId, inputById } from "../dom.js";
import { actions, list, spread, table, tools } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import {
  candidateTable,
  howToMove,
  howToUse,
  playerChips,
  progress,
  warnings,
} from "../widgets.js";

/** @typedef {import("../types.js").AnalysisState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const guide = _(
    "Make a move on the board to see it ranked among the best. Choose a move in the list to lay it out, and Play on to see the position after it. Page Up goes back, and Page Down goes on. Nothing here changes the game.",
  );
  const isOffRecord = !state.is_on_record && page.can("FollowGame");
  const controls = [
    steadyCommand(page, _("‹ Back"), "GoBack"),
    (state.review_address || page.can("FollowGame")) &&
      steadyCommand(page, isOffRecord ? _("Your line ›") : _("Game's move ›"), "FollowGame"),
    button(_("Play on ›"), () => playOn(page), { ...PRIMARY, disabled: !page.can("PlayMove") }),
  ];
  const ranking = [
    state.thinking && el("div", progress(state.thinking)),
    state.candidates && candidateTable(page, state.candidates),
  ];
  return table("analysis", page, {
    above: [
      el("h1", state.heading),
      playerChips(state.players),
      el("div.controls", REPEATS, controls),
    ],
    told: [
      page.message(state.comment),
      page.can("PlacePieces") ? piecesForm(page) : whyView(state, page),
    ],
    below: [
      el("div.ranking", ranking),
      tools(
        button(state.hands_title, () => setHands(state, page), { disabled: !page.can("SetHands") }),
        !page.can("PlacePieces") &&
          command(page, _("Place tiles"), "EditBoard", {}, { is_wanted: true }),
        state.lines.length > 0 && button(_("Your lines"), () => chooseLine(state, page)),
        button(_("Copy or paste"), () => exchangePosition(state, page)),
        link(_("Review"), state.review_address),
      ),
      warnings(state.warnings),
      board?.aside,
      howToUse(el("p", guide), howToMove(board), el("p.help", state.variant)),
    ],
  });
}

/** @param {State} state @param {Page} page */
function whyView({ candidates, shows_why, why }, page) {
  if (!candidates) return null;
  /** @param {string} label @param {number} index */
  const step = (label, index) =>
    button(label, () => page.send("LaySequel", { index }), { disabled: !why?.table?.rows[index] });
  const laid = why?.table?.laid ?? 0;
  const buttons = [
    command(
      page,
      _("Why?"),
      "ShowWhy",
      { "aria-pressed": `${shows_why}` },
      { is_wanted: !shows_why },
    ),
    button(_("Think longer"), () => page.ask("ThinkLonger"), {
      disabled: !page.can("ThinkLonger"),
    }),
    why?.is_line && [step(_("‹ Step"), laid - 1), step(_("Step ›"), laid + 1)],
  ];
  const told = why && [
    el("div", why.thinking && progress(why.thinking)),
    el("p", { role: "status" }, why.summary),
    why.table && candidateTable(page, why.table, why.title, "LaySequel"),
  ];
  return [el("div.actions.tools", REPEATS, buttons), told && el("div.why", told)];
}

/** @param {Page} page */
function piecesForm(page) {
  async function onsubmit() {
    const field = inputById("pieces");
    const text = field.value;
    if ((await page.send("PlacePieces", { text })) && field.value === text) field.value = "";
  }
  return el(
    "form.pieces",
    { onsubmit },
    textField("pieces", _("Tiles"), { ...TILES, placeholder: _("8D WORD") }),
    el("button.primary", _("Lay them")),
    command(page, _("Done"), "EditBoard", {}, { is_wanted: false }),
  );
}

/** @param {string} place */
export function takePlace(place) {
  putPlace(inputById("pieces"), place);
}

/** @param {State} state @param {Page} page */
function chooseLine({ lines }, page) {
  dialog(_("Your lines"), (close) => {
    /** @param {"OpenLine" | "RemoveLine"} name @param {number} index */
    const act = (name, index) => () => page.send(name, { index }).then(() => close(null));
    const rows = lines.map((line, index) => {
      const open = button(line, act("OpenLine", index), { class: "plain line" });
      return el("li", spread(open, button(_("Remove"), act("RemoveLine", index))));
    });
    return [list(rows), actions(button(_("Close"), () => close(null)))];
  });
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed({ comment }, before, page) {
  if (page.can("PlacePieces") && !before.actions?.includes("PlacePieces"))
    inputById("pieces").focus();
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
  const pairs = players.map(({ name, is_to_move }, seat) => {
    const hand = { ...TILES, value: hands[seat], autofocus: is_to_move };
    const score = { value: `${scores[seat]}`, "aria-label": _("Score of {name}", { name }) };
    return el(
      "div.hand-and-score",
      textField(`hand-${seat}`, is_to_move ? _("{name}, to move", { name }) : name, hand),
      textField(`score-${seat}`, _("Score"), { ...score, maxlength: 6 }),
    );
  });
  const lists = labelled(
    "word-list",
    _("Words"),
    select(word_lists, undefined, { id: "word-list" }),
  );
  const typed = (/** @type {string} */ kind) =>
    players.map((_player, seat) => inputById(`${kind}-${seat}`).value);
  function set() {
    const word_list = inputById("word-list").value;
    return page.ask("SetHands", { hands: typed("hand"), scores: typed("score"), word_list });
  }
  async function fillUp() {
    const reply = await set();
    return reply.error || !page.can("FillHands") ? reply : page.ask("FillHands");
  }
  const help = el("p.help", hands_help, " ", _("Fill up draws the rest at random."));
  askFor(hands_title, [pairs, lists, help], { [_("Fill up")]: fillUp, [_("Set")]: set });
}

/** @param {State} state @param {Page} page */
function exchangePosition({ notation, position }, page) {
  const label = _("The position, in {notation}", { notation });
  const verbatim = { maxlength: 2000, autocapitalize: "off", spellcheck: "false" };
  const field = el(
    "textarea",
    { id: "position", rows: 6, "aria-label": label, ...verbatim },
    position,
  );
  async function copy() {
    if (copyText(byId("position"))) page.say(_("The position is copied."), "good");
  }
  const open = () =>
    page.ask("OpenPosition", { text: inputById("position").value.replace(/\s/g, " ") });
  const help = el("p.help", _("Copy this position, or paste another in its place."));
  askFor(label, [field, help], { [_("Copy")]: copy, [_("Open")]: open });
}
