// A game that was played over a board, typed in from its scoresheet.

import { announce } from "../dom.js";
import { fieldView } from "../fields.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import {
  button,
  confirmed,
  downloadLink,
  link,
  message,
  playerChip,
  popUp,
  putPlace,
  textField,
  VERBATIM,
} from "../widgets.js";

/** @typedef {import("../types.js").ScoresheetState} State */
/** @typedef {import("../types.js").SheetEntry} SheetEntry */
/** @typedef {import("../page.js").Page} Page */

const NAMES = /** @type {const} */ (["rack", "move", "score", "total", "note"]);
const PAUSE_MS = 120;

/** The fields are the player's own: a State fills them only when another line is to be typed.
 * @type {WeakMap<Page, {showsDetails: boolean, timer: number, isSending: boolean, sent: SheetEntry | null}>} */
const kept = new WeakMap();

/** @param {Page} page */
function own(page) {
  const found = kept.get(page) ?? {
    showsDetails: page.state.is_new,
    timer: 0,
    isSending: false,
    sent: null,
  };
  kept.set(page, found);
  return found;
}

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (document.getElementById(`entry-${name}`));
}

/** @returns {SheetEntry} */
function typed() {
  return Object.fromEntries(NAMES.map((name) => [name, field(name).value]));
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  return [
    own(page).showsDetails && detailsView(state, page),
    el(
      "div.table.scoresheet",
      { hidden: own(page).showsDetails },
      el(
        "div.above",
        {},
        el("h1", {}, state.heading),
        el(
          "div.players",
          {},
          state.players.map((player) => playerChip(player)),
        ),
        state.game_address &&
          el(
            "div.actions.tools",
            {},
            link(_("Review"), `${state.game_address}/review`, "primary"),
            link(_("Analyse"), `${state.game_address}/analysis`),
            state.download && downloadLink(state.download),
          ),
      ),
      el("div.middle", {}, el("div.stage", {}, page.boards.board?.element)),
      el(
        "div.told",
        {},
        page.said.at(-1)?.text ? page.message() : message(state.comment),
        entryForm(state, page),
      ),
      el("div.below", {}, toolsView(state, page), linesView(state, page), guideView()),
    ),
  ];
}

/** @param {State} state @param {Page} page */
function detailsView({ fields }, page) {
  /** @param {import("../types.js").Field} each */
  const view = (each) =>
    fieldView(each, (value) => page.send("SetDetails", { values: { [each.name]: value } }));
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    showDetails(page, false);
  }
  return el(
    "form.card.narrow",
    { onsubmit },
    el("h1", {}, _("Players and rules")),
    el("div", {}, fields.filter(({ is_rare }) => !is_rare).map(view)),
    el(
      "details",
      { open: fields.some(({ is_rare, is_changed }) => is_rare && is_changed) },
      el("summary", {}, _("More options")),
      el("div", {}, fields.filter(({ is_rare }) => is_rare).map(view)),
    ),
    el("div.start", {}, page.message(), el("button.primary.wide", {}, _("Go to the moves"))),
  );
}

/** @param {Page} page @param {boolean} wanted */
function showDetails(page, wanted) {
  own(page).showsDetails = wanted;
  page.say("");
  scrollTo(0, 0);
}

/** @param {State} state @param {Page} page */
function entryForm({ at, rows, expected, shortcuts }, page) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (document.activeElement === field("rack") && !field("move").value) field("move").focus();
    else put(page);
  }
  /** @param {string} move */
  function fillIn(move) {
    field("move").value = move;
    field("move").focus();
    noteTyping(page);
  }
  async function remove() {
    if (await confirmed(_("Remove line {number}?", { number: at + 1 }), _("Remove")))
      page.send("RemoveEntry");
  }
  const [letters, digits] = [VERBATIM, { inputmode: "numeric", autocomplete: "off", maxlength: 6 }];
  const isCorrecting = page.can("RemoveEntry");
  return el(
    "form.entry",
    { onsubmit, oninput: () => noteTyping(page) },
    textField("entry-rack", _("Rack"), letters),
    textField("entry-move", _("Move"), { ...letters, placeholder: _("8D WORD") }),
    textField("entry-score", _("Score"), { ...digits, placeholder: expected.score }),
    el("button.primary", {}, isCorrecting ? _("Update") : _("Add")),
    textField("entry-total", _("Total"), { ...digits, placeholder: expected.total }),
    textField("entry-note", _("Note"), { maxlength: 1000, autocomplete: "off" }),
    el(
      "div.actions.tools",
      {},
      isCorrecting && [
        button(_("Insert before"), () => choose(page, at, true)),
        button(_("Remove"), remove),
      ],
      at < page.state.last_open && button(_("Cancel"), () => choose(page, rows.length)),
      shortcuts.map(([label, move]) => button(label, () => fillIn(move))),
    ),
  );
}

/** @param {State} state @param {Page} page */
function linesView({ rows, at, last_open }, page) {
  /** @param {import("../types.js").SheetRow} row @param {number} index */
  const line = ({ player, rack, move, score, total, note, warning }, index) =>
    el(
      "tbody",
      { "aria-current": index === at && "true", class: index > last_open && "muted" },
      el(
        "tr",
        {},
        el("td.muted", {}, index + 1),
        el("td", {}, el("bdi", {}, player), el("small.muted", {}, rack)),
        el(
          "th",
          { scope: "row" },
          index > last_open ? move : button(move, () => choose(page, index), { class: "plain" }),
        ),
        el("td", {}, score),
        el("td", {}, total),
      ),
      (warning || note) &&
        el(
          "tr.remarks",
          {},
          el("td"),
          el("td", { colspan: 4 }, message({ text: warning, tone: "warning" }), note),
        ),
    );
  const caption = el("caption", {}, _("The lines, latest first. Choose one to correct it."));
  return rows.length > 0 && el("table.lines", {}, caption, rows.map(line).reverse());
}

/** @param {State} state @param {Page} page */
function toolsView({ players, fresh_address }, page) {
  async function save() {
    const seat = await popUp(_("Which player were you?"), (close) => [
      el("p", {}, _("The game will count in your records and your rating.")),
      el(
        "div.actions",
        {},
        players.map(({ name, is_you }, at) =>
          button(name, () => close(at), { class: is_you && "primary" }),
        ),
        button(_("None of them"), () => close(-1)),
        button(_("Cancel"), () => close(null)),
      ),
    ]);
    if (typeof seat !== "number") return;
    sendDraft(page);
    if (!(await page.send("SaveSheet", { own_seat: seat < 0 ? null : seat }))) showFields(page);
  }
  async function discard() {
    if (await confirmed(_("Discard all that is not saved?"), _("Discard")))
      page.send("DiscardSheet");
  }
  return el(
    "div.actions.tools",
    {},
    button(_("Save"), save, { class: "primary", disabled: !page.can("SaveSheet") }),
    button(_("Players and rules"), () => showDetails(page, true)),
    page.can("DiscardSheet") && button(_("Discard"), discard),
    link(_("Enter another game"), fresh_address),
  );
}

function guideView() {
  const guide = [
    _(
      "Only the move is needed. A rack may be whole, in part or left out, with ? for a blank. A score or a total that you type is checked against the board.",
    ),
    _(
      "Type 8D WORD for across and D8 WORD for down, or tap the first square, twice for down. The word alone will do if its score shows where it went. Type a blank in the other case.",
    ),
    _("Type - to pass, and -ABC or -3 to exchange. All that you type is kept if you leave."),
  ];
  return el(
    "details.card",
    {},
    el("summary", {}, _("How to use it")),
    guide.map((text) => el("p", {}, text)),
  );
}

/** @param {Page} page */
function noteTyping(page) {
  const mine = own(page);
  clearTimeout(mine.timer);
  // While the server is away, one draft waits for it, and not one for each key.
  mine.timer = setTimeout(
    () => page.signal.aborted || (mine.isSending ? noteTyping : sendDraft)(page),
    PAUSE_MS,
  );
}

/** @param {Page} page */
async function sendDraft(page) {
  const mine = own(page);
  clearTimeout(mine.timer);
  [mine.isSending, page.said] = [true, []];
  await page.ask("DraftEntry", { entry: typed() });
  mine.isSending = false;
  page.draw();
}

/** The next line can be begun at once, before the server has taken this one. @param {Page} page */
async function put(page) {
  const [mine, entry] = [own(page), typed()];
  if (mine.sent) return;
  clearTimeout(mine.timer);
  mine.sent = entry;
  field("rack").focus();
  field("rack").select();
  if (!(await page.send("PutEntry", { entry }))) field("move").focus();
  mine.sent = null;
}

/** @param {Page} page @param {number} index */
async function choose(page, index, inserts = false) {
  sendDraft(page);
  await page.send("ChooseEntry", { index, inserts });
  showFields(page);
}

/** @param {Page} page */
function showFields(page) {
  page.main.querySelector(".told")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} place @param {Page} page */
export function takePlace(place, page) {
  putPlace(field("move"), place);
  noteTyping(page);
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed({ turn, draft, comment }, before, page) {
  if (turn === before.turn) return;
  const { sent } = own(page);
  for (const name of NAMES)
    if (!sent || field(name).value === sent[name]) field(name).value = draft[name] ?? "";
    else noteTyping(page);
  if (before.turn) page.say("");
  if (before.turn) announce(comment.text);
}
