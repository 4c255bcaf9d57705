// Text for players, as in `core/language.py`. Each message is a whole sentence, label or title.

/** @typedef {Record<string, string | number>} Values */

/** @param {string} message @param {Values} values They take the place of each `{name}`. */
export function _(message, values = {}) {
  return message.replace(/\{(\w+)\}/g, (_whole, name) => values[name]?.toLocaleString("en") ?? "");
}

/** `{n}` is the count. @param {string} one @param {string} many @param {number} n @param {Values} values */
export function ngettext(one, many, n, values = {}) {
  return _(n === 1 ? one : many, { n, ...values });
}
