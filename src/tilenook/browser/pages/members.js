// The owner's page for adding people, with a sheet of their links to print.

import { _ } from "../text.js";
import { el } from "../view.js";
import {
  askFor,
  button,
  command,
  confirmed,
  link,
  linkToCopy,
  networkSwitch,
  textField,
  typedIn,
} from "../widgets.js";
import { deviceRow } from "./devices.js";

/** @typedef {import("../types.js").MembersState} State */
/** @typedef {import("../page.js").Page} Page */

const OWNER = 1;

/** @param {State} state @param {Page} page */
function addingView({ title, own_name }, page) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const box = /** @type {HTMLTextAreaElement} */ (event.target.querySelector("textarea"));
    const rows = box.value.split("\n").map((line) => line.split("\t"));
    if (await page.send("AddPeople", { rows })) box.value = "";
  }
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    void page.send("RenamePerson", { person: OWNER, name: target.value });
  return el(
    "section.card.narrow",
    {},
    el("h1", {}, title),
    el(
      "p",
      {},
      _(
        "Each person gets a link of their own, with their own games, progress and coach. They are told that you can see how they are getting on.",
      ),
    ),
    textField("own-name", _("Your name, as the others see it"), { value: own_name, onchange }),
    el(
      "form",
      { onsubmit },
      el(
        "div.field",
        {},
        el("label", { for: "names" }, _("The people to add, one on each line")),
        el("textarea.names", { id: "names", rows: 3 }),
      ),
      page.message(),
      el("button.primary", {}, _("Add")),
    ),
  );
}

/** @param {State} state @param {Page} page */
function sheetView({ links, network }, page) {
  const cards = links.map((each, n) =>
    linkToCopy(
      `link-${n}`,
      each,
      _("The link for {name}", { name: each.name }),
      el("h3", {}, el("bdi", {}, each.name)),
      el("p.on-paper", {}, _("Scan this to play on tilenook, and keep it to yourself.")),
      el("code.on-paper", {}, each.link),
      el(
        "p.help.on-screen",
        {},
        el(
          "a",
          { href: each.link, target: "_self" },
          _("Sign {name} in on this computer too", { name: each.name }),
        ),
      ),
    ),
  );
  return el(
    "section.card.link-sheet",
    {},
    el(
      "div.on-screen",
      {},
      el(
        "div.spread",
        {},
        el("h2", {}, _("New links")),
        el(
          "div.actions",
          {},
          button(_("Print"), print, { class: "primary" }),
          command(page, _("Done"), "HideLinks"),
        ),
      ),
      el(
        "p.muted",
        {},
        _("Give these out now. They cannot be shown again once you press Done or stop the server."),
      ),
      networkSwitch(page, network),
    ),
    el("div.links", {}, cards),
  );
}

/** @param {import("../types.js").MemberRow} member @param {Page} page */
function memberView({ id: person, name, activity, progress_address, devices }, page) {
  const rename = () =>
    askFor(_("Rename {name}", { name }), textField("name", _("Name"), { value: name }), [
      [_("Rename"), (form) => page.ask("RenamePerson", { person, name: typedIn(form)[0] ?? "" })],
    ]);
  async function renew() {
    const why = _("The old link will stop working, and each device will need the new one.");
    if (await confirmed(_("Make a new link for {name}?", { name }), _("Make a new link"), why))
      if (await page.send("RenewLink", { person }))
        page.main.querySelector(".link-sheet")?.scrollIntoView();
  }
  async function remove() {
    const why = _(
      "Their games and progress will be deleted. They resign any game with the others, who keep it.",
    );
    if (await confirmed(_("Remove {name} for good?", { name }), _("Remove"), why))
      page.send("RemovePerson", { person });
  }
  return el(
    "li",
    { id: `person-${person}` },
    el(
      "details",
      {},
      el("summary", {}, el("bdi", {}, name), " ", el("span.help", {}, activity)),
      el(
        "div.actions",
        {},
        link(_("Progress"), progress_address),
        button(_("New link"), renew),
        button(_("Rename"), rename),
        button(_("Remove"), remove),
      ),
      el(
        "ul.rows",
        {},
        devices.map((each) =>
          deviceRow(each, () => page.send("SignOutMember", { person, device: each.id })),
        ),
      ),
    ),
  );
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  return [
    addingView(state, page),
    state.links.length > 0 && sheetView(state, page),
    state.members.length > 0 &&
      el(
        "section.card.narrow",
        {},
        el(
          "div.spread",
          {},
          el("h2", {}, _("How they are getting on")),
          el("a", { href: "/people" }, _("Today's table")),
        ),
        el(
          "ul.rows",
          {},
          state.members.map((each) => memberView(each, page)),
        ),
        command(page, _("Make new links for all who are not signed in"), "RenewUnusedLinks", {
          class: "wide",
        }),
      ),
  ];
}
