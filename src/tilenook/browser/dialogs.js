// What is asked or told over a page.

import { button, PRIMARY } from "./controls.js";
import { byId } from "./dom.js";
import { actions } from "./layout.js";
import { _ } from "./text.js";
import { el, h, render } from "./view.js";

/** @typedef {import("./view.js").Children} Children */

/**
 * @template T
 * @param {string} title
 * @param {(close: (result: T | null) => void) => Children} content
 * @returns {Promise<T | null>} Null if it was dismissed.
 */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const box = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }));
    /** @param {T | null} result */
    const close = (result) => {
      resolve(result);
      box.close();
    };
    box.addEventListener("close", () => {
      resolve(null);
      box.remove();
    });
    render(box, el("h2", title), content(close));
    byId("page").append(box);
    box.showModal();
  });
}

/** A dialog's last line. @param {(result: null) => void} close @param {Children[]} buttons */
export function orCancel(close, ...buttons) {
  const cancel = button(_("Cancel"), () => close(null));
  return actions(cancel, buttons);
}

/** @param {string} title @param {Children[]} text */
export function tell(title, ...text) {
  return dialog(title, (close) => [
    text.map((each) => (typeof each === "string" ? el("p", each) : each)),
    actions(button(_("Close"), () => close(null), PRIMARY)),
  ]);
}

/** Gives the place of the answer that is chosen, or null.
 * @param {string} question @param {string} detail @param {string[]} answers @param {number} [usual]
 * @returns {Promise<number | null>} */
export function choose(question, detail, answers, usual) {
  return dialog(question, (close) => {
    const buttons = answers.map((each, at) =>
      button(each, () => close(at), at === usual ? PRIMARY : {}),
    );
    return [detail && el("p", detail), orCancel(close, buttons)];
  });
}

/** @param {string} question @param {string} yes */
export async function confirmed(question, yes, detail = "") {
  return (await choose(question, detail, [yes], 0)) === 0;
}

/** A button that asks before it acts.
 * @param {string} label @param {() => unknown} action
 * @param {{question: string, yes?: string, detail?: string}} asking */
export function carefulButton(label, action, { question, yes = label, detail }, attributes = {}) {
  return button(
    label,
    async () => (await confirmed(question, yes, detail)) && action(),
    attributes,
  );
}

/**
 * A dialog that stays open, with what was typed, until the server takes it.
 * @param {string} title @param {Children} fields
 * @param {Record<string, () => Promise<{error?: string | null} | void>>} ways By label. The last is the usual one.
 */
export function askFor(title, fields, ways) {
  dialog(title, (close) => {
    const problem = h("p.message.bad", { role: "alert" });
    const usual = Object.keys(ways).at(-1) ?? "";
    /** @param {string} label */
    async function run(label) {
      const error = (await ways[label]?.())?.error;
      if (error) problem.textContent = error;
      else close(null);
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      run(usual);
    }
    const buttons = Object.keys(ways).map((label) =>
      button(label, () => run(label), label === usual ? PRIMARY : {}),
    );
    return [el("div", { onkeydown }, fields), problem, orCancel(close, buttons)];
  });
  /** @type {HTMLInputElement | null} */ (document.querySelector("dialog :focus"))?.select?.();
}
