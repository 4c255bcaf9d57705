// The parts that several pages are made of.

import { button, command, copyButton, PRIMARY, REPEATS } from "./controls.js";
import { each } from "./layout.js";
import { _, formatted } from "./text.js";
import { el } from "./view.js";

/** @typedef {import("./view.js").Children} Children */
/** @typedef {import("./page.js").Page} Page */

const ROWS_A_PAGE = 50;

/** @param {import("./types.js").Message} message */
export function message({ text, tone }) {
  return el("p.message", { class: tone !== "text" && tone }, text);
}

/** @param {string[]} texts */
export function warnings(texts) {
  return el("div", each("p.message.warning", texts));
}

/** @param {import("./types.js").Activity} activity */
export function progress({ text, share }) {
  return [el("p.muted", `${text}…`), el("progress", { value: share, "aria-label": text })];
}

/** As `progress`, in words. @param {import("./types.js").Activity} activity */
export function percentDone({ text, share }) {
  return `${text}… ${Math.round(100 * share)}%`;
}

/** @param {[name: string, figure: string][]} pairs */
export function figures(pairs) {
  const parts = pairs.map(([name, figure]) => el("div", el("dt", name), el("dd", figure)));
  return el("dl.figures", parts);
}

/** @param {Partial<import("./types.js").Player>[]} players @param {Children[]} clocks */
export function playerChips(players, clocks = []) {
  const chips = players.map(({ name = "", score, is_to_move, is_you }, seat) => {
    const who = el("bdi", is_you ? _("{name} (you)", { name }) : name);
    const figure = el("span.together", clocks[seat], " ", el("strong", score));
    return el("div.player", { "aria-current": is_to_move && "true" }, who, " ", figure);
  });
  return el("div.players", chips);
}

/** @param {Children[]} guide */
export function howToUse(...guide) {
  return el("details.card", el("summary", _("How to use it")), guide);
}

/** @param {import("./boards.js").Board | null} board */
export function howToMove(board, kind = "") {
  return [
    el("p", { class: kind }, board?.touch),
    el("p.for-keyboards", { class: kind }, board?.keys),
  ];
}

/** @param {Page} page @param {import("./types.js").Candidates} candidates @param {string} caption
 * @param {"Lay" | "LaySequel"} lay */
export function candidateTable(page, { headings, rows, laid, key }, caption = "", lay = "Lay") {
  const lines = rows.map(({ cells: [name = "", ...cells], place, label }, index) => {
    const move = [
      place > 0 && el("span.place", formatted(place)),
      button(name, () => layCandidate(page, lay, index), { class: "plain" }),
      label && el("small", ` ${label}`),
    ];
    const current = { "aria-current": index === laid && "true" };
    return el("tr", current, el("th", { scope: "row" }, move), each("td", cells));
  });
  const top = [
    el("caption", caption || _("The best moves here")),
    el("tr", each("th", headings, { scope: "col" })),
  ];
  return [el("div.sideways", el("table.options", top, lines)), key && el("p.help", key)];
}

/** @param {Page} page @param {"Lay" | "LaySequel"} lay @param {number} index */
async function layCandidate(page, lay, index) {
  await page.send(lay, { index });
  page.boards.show(page.boards.drawn, { anew: true });
  page.draw();
  bringIntoSight(page, ".surface");
}

/** For a State whose `rows` are the first of `count`. @param {Page} page @param {string} label */
export function moreRows(page, label) {
  const { count, rows } = page.state;
  const more = { skip: 0, count: rows.length + ROWS_A_PAGE };
  return rows.length < count && command(page, label, "ShowRows", {}, more);
}

/** For a State whose `rows` are some of `count`. @param {Page} page */
export function pager(page) {
  const { count, skip, rows } = page.state;
  const turnTo = (/** @type {number} */ to) => () =>
    page.send("ShowRows", { skip: to }).then(() => scrollTo(0, 0));
  const place = { first: skip + 1, last: skip + rows.length, count };
  const parts = [
    button(_("Previous page"), turnTo(Math.max(skip - ROWS_A_PAGE, 0)), { disabled: !skip }),
    button(_("Next page"), turnTo(skip + ROWS_A_PAGE), { disabled: skip + ROWS_A_PAGE >= count }),
    el("span.help", _("{first} to {last} of {count}", place)),
  ];
  return rows.length < count && el("div.spread", REPEATS, parts);
}

/** @param {Page} page */
export function rematchOffer(page) {
  const offer = [
    el("p", _("A rematch is waiting.")),
    command(page, _("Rematch"), "Rematch", PRIMARY),
  ];
  return (
    page.state.is_rematch_waiting && el("section.card.spread.offer", { role: "status" }, offer)
  );
}

/** @param {Page} page @param {boolean | null} isOpen */
export function networkSwitch(page, isOpen) {
  const onchange = () => page.send("UseNetwork", { wanted: !isOpen });
  const box = el("input", { type: "checkbox", checked: isOpen, onchange });
  const help = _(
    "Without this, links work only on this machine. Traffic is not encrypted, so choose it only on a network that you trust.",
  );
  const label = el("label.switch", box, _("Let in friends on this network"));
  return isOpen !== null && el("div.field", label, el("p.help", help));
}

/** A link as a QR code and as text. @param {string} id @param {{link: string, qr: string}} to
 * @param {string} label @param {Children} above @param {Children[]} below */
export function linkToCopy(id, { link, qr }, label, above, ...below) {
  const field = el("input", { id, type: "text", readonly: true, value: link, "aria-label": label });
  const alt = _("{link}, as a QR code", { link: label });
  const text = el("div", above, el("div.copy", field, copyButton(id)), below);
  return el("div.invitation", el("img", { src: qr, alt, width: 148, height: 148 }), text);
}

/** @param {Page} page @param {string} selector */
export function focus(page, selector) {
  const element = /** @type {HTMLElement | null} */ (page.main.querySelector(selector));
  element?.focus({ preventScroll: true });
}

/** Scroll only as far as shows this part. @param {Page} page @param {string} selector */
export function bringIntoSight(page, selector) {
  page.main.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}
