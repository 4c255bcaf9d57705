// The owner's settings. The terminal app shares all but the theme.

import { fill, h, setTitle } from "../dom.js";
import { fieldElement } from "../fields.js";
import { networkSwitch } from "../invitations.js";
import { get, post } from "../server.js";

/** @type {Record<string, string | undefined>} */
const LOOKS = { "browser theme": "theme", animation: "animation" };

/** @param {import("../main.js").Page} page */
export async function show({ main, signal }) {
  setTitle("Settings");
  const { fields, network } = await get("/api/settings", signal);
  const message = h("p", { class: "message", role: "status" });

  /** @param {string} name @param {string} value */
  function change(name, value) {
    const look = LOOKS[name];
    if (look) document.documentElement.dataset[look] = value;
    post("/api/settings", { [name]: value }).then(
      () => fill(message, "Saved."),
      (error) => fill(message, error.message),
    );
  }

  fill(
    main,
    h(
      "section",
      { class: "card narrow" },
      h("h1", {}, "Settings"),
      fields.map((/** @type {import("../fields.js").Field} */ field) =>
        fieldElement(field, (value) => change(field.name, value)),
      ),
      network !== null && networkSwitch(network, (text) => fill(message, text)),
      message,
    ),
  );
}
