// A guest's arrival.

import { button, fill, h, setTitle } from "./dom.js";
import { ROOT, store, stored } from "./key.js";
import { go } from "./router.js";
import { connect, get } from "./server.js";

const NAME = "tilenook name";
const NAME_LIMIT = "A name can have at most 40 characters.";

/** The name to take the seat with. It is asked for once. @param {import("./main.js").Page} page */
export async function guestName({ main, signal }) {
  const seat = await get(`${ROOT}/api/seat`, signal);
  const known = stored(NAME);
  if (seat.joined || location.hash === "#rematch") return known;
  setTitle(seat.title);
  const field = h("input", {
    id: "name",
    type: "text",
    pattern: ".{0,40}",
    title: NAME_LIMIT,
    value: known,
    autocomplete: "given-name",
  });
  const form = h(
    "form",
    { class: "card narrow" },
    h(
      "h1",
      {},
      seat.host ? [h("bdi", {}, seat.host), " invites you to "] : "You are invited to ",
      seat.title,
    ),
    h("p", { class: "muted" }, seat.guide),
    h(
      "div",
      { class: "field" },
      h("label", { for: "name" }, "Your name"),
      field,
      h("p", { class: "help" }, NAME_LIMIT),
    ),
    h("button", { class: "primary wide" }, "Take your seat"),
    h("p", { class: "help" }, "Keep the link that you were sent. It brings you back at any time."),
  );
  fill(main, form);
  field.focus();
  await new Promise((resolve) =>
    form.addEventListener("submit", (event) => resolve(event.preventDefault())),
  );
  store(NAME, field.value.trim());
  return field.value.trim();
}

/** @param {string} path */
export function joinRematch(path) {
  if (ROOT) location.assign(`${path}#rematch`);
  else go(`${path}#rematch`);
}

/** Empty until a friend begins a rematch. It keeps a guest at the seat too, without which a host
 * at a terminal leaves.
 * @param {import("./main.js").Page} page */
export function rematchOffer({ base, signal }) {
  const element = h("section", { class: "card spread offer", role: "status", hidden: true });
  // The owner may be looking at an old game, whose rematch is long over.
  let isNews = Boolean(ROOT);
  connect(`${base}/api/play`, signal, ({ state }) => {
    const path = state?.hosted?.rematch;
    isNews ||= Boolean(state && !path);
    if (!(path && isNews && element.hidden)) return;
    const accept = button("Rematch", () => joinRematch(path), { class: "primary" });
    fill(element, h("p", {}, "A rematch is waiting."), accept);
    element.hidden = false;
  });
  return element;
}
