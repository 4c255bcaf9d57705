// A game's messages.

import { inputById } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";

const MAX_LENGTH = 200;

/** @param {import("../types.js").PlayState} state @param {import("../page.js").Page} page */
export function chatView({ chat }, page) {
  if (!(chat.length || page.can("WriteMessage"))) return null;
  async function onsubmit() {
    const field = inputById("chat");
    const text = field.value.replace(/\s+/g, " ").trim();
    field.value = ""; // At once, so that a second Enter sends nothing.
    if (text && !(await page.send("WriteMessage", { text }))) field.value ||= text;
  }
  const lines = chat.map(({ name, text, is_yours }) =>
    el("p", { class: is_yours && "muted" }, el("bdi.strong", name), " ", el("bdi", text)),
  );
  const label = _("A message");
  const named = { id: "chat", placeholder: label, "aria-label": label };
  const field = el("input", {
    ...named,
    type: "text",
    maxlength: MAX_LENGTH,
    enterkeyhint: "send",
  });
  return el(
    "section.chat",
    { "aria-label": _("Messages") },
    chat.length > 0 && el("div.lines", { tabindex: 0 }, el("div", lines)),
    page.can("WriteMessage") && el("form.copy", { onsubmit }, field, el("button", _("Send"))),
  );
}
