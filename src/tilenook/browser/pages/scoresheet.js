// A game that was played over a board, typed in from its scoresheet.

import { button, link, links, PRIMARY, putPlace, TILES, textField } from "../controls.js";
import { carefulButton, choose } from "../dialogs.js";
import { announce, inputById } from "../dom.js";
import { optionsView } from "../fields.js";
import { each, table, tools } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { bringIntoSight, howToUse, playerChips } from "../widgets.js";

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
  const showsDetails = page.state.is_new;
  const found = kept.get(page) ?? { showsDetails, timer: 0, isSending: false, sent: null };
  kept.set(page, found);
  return found;
}

/** @param {string} name */
function field(name) {
  return inputById(`entry-${name}`);
}

/** @returns {SheetEntry} */
function typed() {
  return Object.fromEntries(NAMES.map((name) => [name, field(name).value]));
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { showsDetails } = own(page);
  const saved = state.game_address && [
    link(_("Review"), `${state.game_address}/review`, PRIMARY),
    link(_("Analyse"), `${state.game_address}/analysis`),
    state.download && links([state.download], { download: true }),
  ];
  const parts = {
    above: [el("h1", state.heading), playerChips(state.players), tools(saved)],
    told: [page.message(state.comment), entryForm(state, page)],
    below: [toolsView(state, page), linesView(state, page), guideView()],
  };
  return [
    showsDetails && detailsView(state, page),
    table("scoresheet", page, parts, { hidden: showsDetails }),
  ];
}

/** @param {State} state @param {Page} page */
function detailsView({ fields }, page) {
  const options = optionsView(page, fields, _("Go to the moves"), (name, value) =>
    page.send("SetDetails", { values: { [name]: value } }),
  );
  const onsubmit = () => showDetails(page, false);
  return el("form.card.narrow", { onsubmit }, el("h1", _("Players and rules")), options);
}

/** @param {Page} page @param {boolean} wanted */
function showDetails(page, wanted) {
  own(page).showsDetails = wanted;
  page.say("");
  scrollTo(0, 0);
}

/** @param {State} state @param {Page} page */
function entryForm({ at, rows, expected, shortcuts }, page) {
  function onsubmit() {
    if (document.activeElement === field("rack") && !field("move").value) field("move").focus();
    else put(page);
  }
  /** @param {string} move */
  function fillIn(move) {
    field("move").value = move;
    field("move").focus();
    noteTyping(page);
  }
  const question = _("Remove line {number}?", { number: at + 1 });
  const digits = { inputmode: "numeric", autocomplete: "off", maxlength: 6 };
  const isCorrecting = page.can("RemoveEntry");
  return el(
    "form.entry",
    { onsubmit, oninput: () => noteTyping(page) },
    textField("entry-rack", _("Rack"), TILES),
    textField("entry-move", _("Move"), { ...TILES, placeholder: _("8D WORD") }),
    textField("entry-score", _("Score"), { ...digits, placeholder: expected.score }),
    el("button.primary", isCorrecting ? _("Update") : _("Add")),
    textField("entry-total", _("Total"), { ...digits, placeholder: expected.total }),
    textField("entry-note", _("Note"), { maxlength: 1000, autocomplete: "off" }),
    tools(
      isCorrecting && [
        button(_("Insert before"), () => chooseEntry(page, at, true)),
        carefulButton(_("Remove"), () => page.send("RemoveEntry"), { question }),
      ],
      at < page.state.last_open && button(_("Cancel"), () => chooseEntry(page, rows.length)),
      shortcuts.map(([label, move]) => button(label, () => fillIn(move))),
    ),
  );
}

/** @param {State} state @param {Page} page */
function linesView({ rows, at, last_open }, page) {
  /** @param {import("../types.js").SheetRow} row @param {number} index */
  function line({ player, rack, move, score, total, note, warning }, index) {
    const isOpen = index <= last_open;
    const name = isOpen ? button(move, () => chooseEntry(page, index), { class: "plain" }) : move;
    const cells = [
      el("td.muted", index + 1),
      el("td", el("bdi", player), el("small.muted", rack)),
      el("th", { scope: "row" }, name),
      each("td", [score, total]),
    ];
    const remarks = el("td", { colspan: 4 }, el("p.message.warning", warning), note);
    const looks = { "aria-current": index === at && "true", class: !isOpen && "muted" };
    return el("tbody", looks, el("tr", cells), (warning || note) && el("tr", el("td"), remarks));
  }
  const caption = el("caption", _("The lines, latest first. Choose one to correct it."));
  return rows.length > 0 && el("table.lines", caption, rows.map(line).reverse());
}

/** @param {State} state @param {Page} page */
function toolsView({ players, fresh_address }, page) {
  async function save() {
    const detail = _("The game will count in your records and your rating.");
    const answers = [...players.map(({ name }) => name), _("None of them")];
    const usual = players.findIndex(({ is_you }) => is_you);
    const seat = await choose(_("Which player were you?"), detail, answers, usual);
    if (seat === null) return;
    sendDraft(page);
    const own_seat = seat < players.length ? seat : null;
    if (!(await page.send("SaveSheet", { own_seat }))) bringIntoSight(page, ".told");
  }
  const question = _("Discard all that is not saved?");
  return tools(
    button(_("Save"), save, { ...PRIMARY, disabled: !page.can("SaveSheet") }),
    button(_("Players and rules"), () => showDetails(page, true)),
    page.can("DiscardSheet") &&
      carefulButton(_("Discard"), () => page.send("DiscardSheet"), { question }),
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
  return howToUse(each("p", guide));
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
async function chooseEntry(page, index, inserts = false) {
  sendDraft(page);
  await page.send("ChooseEntry", { index, inserts });
  bringIntoSight(page, ".told");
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
