// Text for players, as in `core/language.py`. Each message is a whole sentence, label or title.

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, Record<string, string>>} By plural category. */
let messages = {};
let locale = "en";

/** Call this before anything is drawn in a language. @param {string} code */
export async function useLanguage(code) {
  if (code === locale.split("-")[0]) return;
  const address = new URL(`../locale/${code}.json`, import.meta.url);
  const english = { locale: "en", messages: {} };
  ({ locale, messages } = code === "en" ? english : await (await fetch(address)).json());
  document.documentElement.lang = locale;
}

/** Numbers get the reader's separators. @param {string | number | undefined} value */
export function formatted(value) {
  return value?.toLocaleString(locale) ?? "";
}

/** Those that there are, one after another. @param {unknown[]} parts */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text @param {Values} values */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (_whole, name) => formatted(values[name]));
}

/** @param {string} message @param {Values} values They take the place of each `{name}`. */
export function _(message, values = {}) {
  return filled(messages[message]?.other ?? message, values);
}

/** `{n}` is the count. @param {string} one @param {string} many @param {number} n @param {Values} values */
export function ngettext(one, many, n, values = {}) {
  const forms = messages[`${one}\0`] ?? { one, other: many };
  return filled(forms[new Intl.PluralRules(locale).select(n)] ?? forms.other ?? "", {
    n,
    ...values,
  });
}
