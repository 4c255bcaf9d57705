// The parts that several pages are made of.

import { announce, dialog, h } from "./dom.js";
import { _, formatted } from "./text.js";
import { el, render } from "./view.js";

/** @typedef {import("./view.js").Children} Children */
/** @typedef {import("./page.js").Page} Page */

/** @param {string} label @param {() => unknown} action @param {import("./view.js").Attributes} attributes */
export function button(label, action, attributes = {}) {
  return el("button", { type: "button", onclick: () => void action(), ...attributes }, label);
}

/** A button for a command, while that is possible.
 * @template {keyof import("./types.js").Commands} Name
 * @param {Page} page @param {string} label @param {Name} name
 * @param {import("./view.js").Attributes} attributes @param {import("./types.js").Commands[Name]} [fields] */
export function command(page, label, name, attributes = {}, fields = undefined) {
  return page.can(name) && button(label, () => page.send(name, fields), attributes);
}

/** The attribute of a button that may be clicked quickly, again and again. */
export const REPEATS = { "data-repeats": true };

/** @param {string} label @param {string} href */
export function link(label, href, kind = "") {
  return href && el("a.button", { class: kind, href }, label);
}

/** @param {import("./types.js").Link} file */
export function downloadLink({ label, address }) {
  return el("a.button", { href: address, download: true }, label);
}

/** @param {import("./types.js").Message} message */
export function message({ text, tone }) {
  return el("p.message", { class: tone !== "text" && tone }, text);
}

/** @param {import("./types.js").Activity} activity */
export function progress({ text, share }) {
  return [el("p.muted", {}, `${text}…`), el("progress", { value: share, "aria-label": text })];
}

/** @param {[name: string, figure: string][]} pairs */
export function figures(pairs) {
  return el(
    "dl.figures",
    {},
    pairs.map(([name, figure]) => el("div", {}, el("dt", {}, name), el("dd", {}, figure))),
  );
}

/** @param {import("./types.js").Player} player @param {Children} clock */
export function playerChip({ name, score, is_to_move, is_you }, clock = null) {
  const who = el("bdi", {}, is_you ? _("{name} (you)", { name }) : name);
  return el(
    "div.player",
    { "aria-current": is_to_move && "true" },
    who,
    " ",
    el("span.together", {}, clock, " ", el("strong", {}, score)),
  );
}

/** @param {import("./boards.js").Board | null} board */
export function howToMove(board, kind = "") {
  return [
    el("p", { class: kind }, board?.touch),
    el("p.for-keyboards", { class: kind }, board?.keys),
  ];
}

/** @param {Page} page @param {import("./types.js").Candidates} candidates
 * @param {"Lay" | "LaySequel"} lay */
export function candidateTable(
  page,
  { headings, rows, laid, key },
  caption = _("The best moves here"),
  lay = "Lay",
) {
  /** @param {import("./types.js").CandidateRow} row @param {number} index */
  const line = ({ cells: [name = "", ...cells], place, label }, index) =>
    el(
      "tr",
      { "aria-current": index === laid && "true" },
      el(
        "th",
        { scope: "row" },
        place > 0 && el("span.place", {}, formatted(place)),
        button(name, () => layCandidate(page, lay, index), { class: "plain" }),
        label && el("small", {}, ` ${label}`),
      ),
      cells.map((cell) => el("td", {}, cell)),
    );
  const top = el(
    "tr",
    {},
    headings.map((each) => el("th", { scope: "col" }, each)),
  );
  return [
    el(
      "div.sideways",
      {},
      el("table.options", {}, el("caption", {}, caption), top, rows.map(line)),
    ),
    key && el("p.help", {}, key),
  ];
}

/** @param {Page} page @param {"Lay" | "LaySequel"} lay @param {number} index */
async function layCandidate(page, lay, index) {
  await page.send(lay, { index });
  page.boards.show(page.boards.drawn, { anew: true });
  page.draw();
  page.main.querySelector(".surface")?.scrollIntoView({ block: "nearest" });
}

/** @param {Page} page */
export function rematchOffer(page) {
  return (
    page.state.is_rematch_waiting &&
    el(
      "section.card.spread.offer",
      { role: "status" },
      el("p", {}, _("A rematch is waiting.")),
      command(page, _("Rematch"), "Rematch", { class: "primary" }),
    )
  );
}

/** @param {Page} page @param {boolean | null} isOpen */
export function networkSwitch(page, isOpen) {
  const box = el("input", {
    type: "checkbox",
    checked: isOpen,
    onchange: () => page.send("UseNetwork", { wanted: !isOpen }),
  });
  const help = _(
    "Without this, links work only on this machine. Traffic is not encrypted, so choose it only on a network that you trust.",
  );
  return (
    isOpen !== null &&
    el(
      "div.field",
      {},
      el("label.switch", {}, box, _("Let in friends on this network")),
      el("p.help", {}, help),
    )
  );
}

/** Unlike the clipboard's own interface, this works on a page that is not encrypted.
 * @param {Element | null} source @returns {boolean} Whether its text was copied. */
export function copyText(source) {
  if (source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement) source.select();
  else if (source) getSelection()?.selectAllChildren(source);
  return document.execCommand("copy");
}

/** @param {string} id That of the element whose text it copies. */
export function copyButton(id) {
  /** @param {Event} event */
  const onclick = ({ target }) => {
    if (!copyText(document.getElementById(id))) return;
    /** @type {Element} */ (target).textContent = _("Copied");
    announce(_("Copied."));
  };
  return el("button", { type: "button", onclick }, _("Copy"));
}

/** A link as a QR code and as text. @param {string} id @param {{link: string, qr: string}} to
 * @param {string} label @param {Children} above @param {Children[]} below */
export function linkToCopy(id, { link, qr }, label, above, ...below) {
  const field = el("input", { id, type: "text", readonly: true, value: link, "aria-label": label });
  return el(
    "div.invitation",
    {},
    el("img", {
      src: qr,
      alt: _("{link}, as a QR code", { link: label }),
      width: 148,
      height: 148,
    }),
    el("div", {}, above, el("div.copy", {}, field, copyButton(id)), below),
  );
}

/** @template T @param {string} title @param {(close: (result: T | null) => void) => Children} content */
export function popUp(title, content) {
  return dialog(title, (/** @type {(result: T | null) => void} */ close) => {
    const body = h("div", { class: "dialog-body" });
    render(body, content(close));
    return [body];
  });
}

/** @param {string} title @param {Children[]} text */
export function tell(title, ...text) {
  return popUp(title, (close) => [
    text.map((each) => (typeof each === "string" ? el("p", {}, each) : each)),
    el(
      "div.actions",
      {},
      button(_("Close"), () => close(null), { class: "primary" }),
    ),
  ]);
}

/** @param {string} question @param {string} yes */
export async function confirmed(question, yes, detail = "") {
  const answer = await popUp(question, (close) => [
    detail && el("p", {}, detail),
    el(
      "div.actions",
      {},
      button(_("Cancel"), () => close(false)),
      button(yes, () => close(true), { class: "primary" }),
    ),
  ]);
  return answer === true;
}

/**
 * A dialog that stays open, with what was typed, until the server takes it.
 * @param {string} title @param {Children} fields
 * @param {[label: string, ask: (form: HTMLFormElement) => Promise<{error?: string | null}>][]} actions The last is the usual one.
 */
export function askFor(title, fields, actions) {
  popUp(title, (close) => {
    const problem = h("p", { class: "message bad", role: "alert" });
    /** @param {Event} event @param {(typeof actions)[number] | undefined} action */
    async function run(event, action) {
      event.preventDefault();
      const { error } = (await action?.[1](/** @type {any} */ (problem.closest("form")))) ?? {};
      if (error) problem.textContent = error;
      else close(null);
    }
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => void (event.key === "Enter" && run(event, actions.at(-1)));
    const buttons = actions.map((action) =>
      el(
        "button",
        {
          class: action === actions.at(-1) && "primary",
          onclick: (/** @type {Event} */ e) => run(e, action),
        },
        action[0],
      ),
    );
    return el(
      "form",
      {},
      el("div", { onkeydown }, fields),
      problem,
      el(
        "div.actions",
        {},
        button(_("Cancel"), () => close(null)),
        buttons,
      ),
    );
  });
  /** @type {HTMLInputElement | null} */ (document.querySelector("dialog :focus"))?.select?.();
}

/** @param {string} id @param {Children} label @param {import("./view.js").Attributes} attributes */
export function textField(id, label, attributes) {
  return el(
    "div.field",
    {},
    el("label", { for: id }, label),
    el("input", { id, type: "text", ...attributes }),
  );
}

/** The attributes of a field for tiles, which a phone must not correct. */
export const VERBATIM = {
  maxlength: 60,
  autocapitalize: "characters",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** Begin a typed move with this place, instead of any other.
 * @param {HTMLInputElement} field @param {string} place */
export function putPlace(field, place) {
  field.value = field.value.replace(/^\s*(\d+[a-z]|[a-z]\d+)?\s*/i, `${place} `);
  field.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form */
export function typedIn(form) {
  return [...form.querySelectorAll("input")].map(({ value }) => value);
}

/** @param {Page} page @param {string} selector */
export function focus(page, selector) {
  /** @type {HTMLElement | null} */ (page.main.querySelector(selector))?.focus({
    preventScroll: true,
  });
}
