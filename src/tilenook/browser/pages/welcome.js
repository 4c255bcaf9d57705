// A guest's arrival.

import { textField } from "../controls.js";
import { inputById } from "../dom.js";
import { store, stored } from "../key.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { focus } from "../widgets.js";

const NAME = "tilenook name";

/** @param {import("../types.js").WelcomeState} state @param {import("../page.js").Page} page */
export function draw({ title, guide, max_name_length }, page) {
  const limit = _("A name can have at most {most} characters.", { most: max_name_length });
  function onsubmit() {
    const name = inputById("name").value;
    store(NAME, name.trim());
    page.send("TakeSeat", { name });
  }
  return el(
    "form.card.narrow",
    { onsubmit },
    el("h1", title),
    el("p.muted", guide),
    textField("name", _("Your name"), {
      pattern: `.{0,${max_name_length}}`,
      title: limit,
      value: stored(NAME),
      autocomplete: "given-name",
    }),
    el("p.help", limit),
    page.message(),
    el("button.primary.wide", _("Take your seat")),
    el("p.help", _("Keep the link that you were sent. It brings you back at any time.")),
  );
}

/** @type {import("../page.js").Drawing["changed"]} */
export const changed = (_state, _before, page) => focus(page, "input");
