// Any word in capitals, on any page, can be tapped for its meaning and kept for study.

import { button, LETTERS, PRIMARY } from "./controls.js";
import { dialog } from "./dialogs.js";
import { inputById } from "./dom.js";
import { actions } from "./layout.js";
import { _ } from "./text.js";
import { el, h, render } from "./view.js";

/** @typedef {import("./page.js").Page} Page */

/** Names, tiles and controls. A move in a table is a control until it is the one that is shown. */
const NO_WORDS =
  "bdi, code, a, label, summary, textarea, select, .board, .unseen-tiles, .options td, [aria-hidden], button:not([aria-current=true] *)";
const MAX_BLANKS = 3;
const MAX_OFFERED = 8;
const FINGER_PX = 8;

/** A word has a capital after its first letter. Its blanks are in lower case. @param {string} text */
function wordsIn(text) {
  return [...text.matchAll(/[\p{L}\p{N}·]+/gu)].filter(
    ([word]) =>
      /^\P{N}\P{N}*\p{Lu}\P{N}*$/u.test(word) && word.split(/\p{Ll}/u).length <= MAX_BLANKS + 1,
  );
}

/** @param {Element} root */
function rangesIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const ranges = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode())
    for (const { 0: word, index } of wordsIn(node.textContent ?? "")) {
      if (node.parentElement?.closest(NO_WORDS)) break;
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      ranges.push(range);
    }
  return ranges;
}

/** Underline the words, where the browser can do so without changing the page. */
export function underlineWords() {
  const highlights = /** @type {any} */ (CSS).highlights;
  highlights?.set("word", new Highlight(...rangesIn(document.body)));
}

/** @param {MouseEvent} event */
function wordAt({ target, clientX: x, clientY: y }) {
  const isNear = (/** @type {DOMRect} */ box, /** @type {number} */ reach) =>
    box.left - reach < x && x < box.right + reach && box.top - reach < y && y < box.bottom + reach;
  const ranges = target instanceof Element ? rangesIn(target) : [];
  const within = (/** @type {number} */ reach) =>
    ranges.find((range) => [...range.getClientRects()].some((box) => isNear(box, reach)));
  return `${within(0) ?? within(FINGER_PX) ?? ""}`;
}

export class Lookups {
  /** @type {((word: string) => void) | null} While the dialog is open. */
  turnTo = null;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const word = !`${getSelection()}` && wordAt(event);
      if (word) this.turnTo ? this.turnTo(word) : this.open([word]);
    };
    document.addEventListener("click", onclick, { signal: page.signal, capture: true });
  }

  /** Offer the words of a text, then those of the page's messages, and then its others. */
  offer(text = "") {
    const roots = [...this.page.main.querySelectorAll(".message"), this.page.main];
    const words = [...wordsIn(text).map(([word]) => word), ...roots.flatMap(rangesIn)];
    this.open([...new Set(words.map(String))].slice(0, MAX_OFFERED));
    return true;
  }

  /** @param {string[]} words */
  async open(words) {
    const body = h("div.lookup");
    let asked = "";
    /** @type {import("./types.js").Lookup | null} */
    let found = null;
    const ask = async (/** @type {string} */ word, wanted = {}) => {
      [asked, found] = [word, word === asked ? found : null];
      draw();
      const { answer, error } = await this.page.ask("LookUp", { word, ...wanted });
      if (asked === word) found = answer ?? { word, text: error, facts: [] };
      draw();
    };
    const draw = () => {
      render(body, lookupView(words, asked, found, ask), closeRow());
      underlineWords();
    };
    const closeRow = () =>
      actions(
        found?.may_accept && button(_("Look anyway"), () => ask(asked, { accept: true })),
        found?.may_keep && button(_("Keep for study"), () => ask(asked, { keep: true }), PRIMARY),
        button(_("Close"), () => body.closest("dialog")?.close(), { autofocus: words.length > 0 }),
      );
    words[0] ? ask(words[0]) : draw();
    this.turnTo = ask;
    await dialog(_("Look up a word"), () => [body]);
    this.turnTo = null;
  }
}

/** @param {string[]} words @param {string} asked @param {import("./types.js").Lookup | null} found
 * @param {(word: string) => unknown} ask */
function lookupView(words, asked, found, ask) {
  function onsubmit() {
    const word = inputById("another-word").value.trim();
    if (word) ask(word);
  }
  const others = words.map((word) =>
    button(word.toUpperCase(), () => ask(word), { "aria-pressed": `${word === asked}` }),
  );
  const facts = found?.facts.map(([name, text]) => [el("dt", name), el("dd", text)]);
  const label = _("Another word");
  const field = el("input", {
    ...LETTERS,
    id: "another-word",
    "aria-label": label,
    placeholder: label,
  });
  const told = [
    el("h3", el("bdi", found?.word ?? asked.toUpperCase())),
    el("p", found?.text ?? (asked && _("Reading the word list…"))),
    facts && el("dl", facts),
    found?.is_kept && el("p.message.good", _("It is in Practice.")),
  ];
  return [
    words.length > 1 && el("div.choices", others),
    el("div", { role: "status" }, told),
    el("form.copy", { onsubmit }, field, el("button", _("Look up"))),
  ];
}
