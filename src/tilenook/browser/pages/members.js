// The owner's page for adding people, with a sheet of their links to print.

import { button, command, labelled, link, onChange, PRIMARY, textField } from "../controls.js";
import { askFor, carefulButton } from "../dialogs.js";
import { inputById } from "../dom.js";
import { actions, folded, heading, list, narrowCard, pageCard } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { linkToCopy, networkSwitch } from "../widgets.js";
import { deviceRow } from "./devices.js";

/** @typedef {import("../types.js").MembersState} State */
/** @typedef {import("../page.js").Page} Page */

const OWNER = 1;

/** @param {State} state @param {Page} page */
function addingView({ title, own_name }, page) {
  async function onsubmit() {
    const box = inputById("names");
    const rows = box.value.split("\n").map((line) => line.split("\t"));
    if (await page.send("AddPeople", { rows })) box.value = "";
  }
  const renaming = onChange((name) => page.send("RenamePerson", { person: OWNER, name }));
  const about = _(
    "Each person gets a link of their own, with their own games, progress and coach. They are told that you can see how they are getting on.",
  );
  const box = el("textarea.names", { id: "names", rows: 3 });
  const names = labelled("names", _("The people to add, one on each line"), box);
  return pageCard(
    title,
    el("p", about),
    textField("own-name", _("Your name, as the others see it"), { value: own_name, ...renaming }),
    el("form", { onsubmit }, names, page.message(), el("button.primary", _("Add"))),
  );
}

/** @param {import("../types.js").NewLink} own @param {number} n */
function newLinkView({ name, link, qr }, n) {
  const here = el(
    "a",
    { href: link, target: "_self" },
    _("Sign {name} in on this computer too", { name }),
  );
  return linkToCopy(
    `link-${n}`,
    { link, qr },
    _("The link for {name}", { name }),
    el("h3", el("bdi", name)),
    el("p.on-paper", _("Scan this to play on tilenook, and keep it to yourself.")),
    el("code.on-paper", link),
    el("p.help.on-screen", here),
  );
}

/** @param {State} state @param {Page} page */
function sheetView({ links, network }, page) {
  const buttons = actions(
    button(_("Print"), print, PRIMARY),
    command(page, _("Done"), "HideLinks"),
  );
  const told = _(
    "Give these out now. They cannot be shown again once you press Done or stop the server.",
  );
  const top = [heading(_("New links"), buttons), el("p.muted", told), networkSwitch(page, network)];
  return el(
    "section.card.link-sheet",
    el("div.on-screen", top),
    el("div.links", links.map(newLinkView)),
  );
}

/** @param {import("../types.js").MemberRow} member @param {Page} page */
function memberView({ id: person, name, activity, progress_address, devices }, page) {
  const rename = () =>
    askFor(_("Rename {name}", { name }), textField("name", _("Name"), { value: name }), {
      [_("Rename")]: () => page.ask("RenamePerson", { person, name: inputById("name").value }),
    });
  async function renew() {
    if (await page.send("RenewLink", { person }))
      page.main.querySelector(".link-sheet")?.scrollIntoView();
  }
  const buttons = actions(
    link(_("Progress"), progress_address),
    carefulButton(_("New link"), renew, {
      question: _("Make a new link for {name}?", { name }),
      yes: _("Make a new link"),
      detail: _("The old link will stop working, and each device will need the new one."),
    }),
    button(_("Rename"), rename),
    carefulButton(_("Remove"), () => page.send("RemovePerson", { person }), {
      question: _("Remove {name} for good?", { name }),
      detail: _(
        "Their games and progress will be deleted. They resign any game with the others, who keep it.",
      ),
    }),
  );
  const rows = devices.map((each) =>
    deviceRow(each, () => page.send("SignOutMember", { person, device: each.id })),
  );
  const summary = [el("bdi", name), " ", el("span.help", activity)];
  return el("li", { id: `person-${person}` }, folded(summary, buttons, list(rows)));
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const renewAll = _("Make new links for all who are not signed in");
  const members = narrowCard(
    heading(_("How they are getting on"), el("a", { href: "/people" }, _("Today's table"))),
    list(state.members.map((each) => memberView(each, page))),
    command(page, renewAll, "RenewUnusedLinks", { class: "wide" }),
  );
  return [
    addingView(state, page),
    state.links.length > 0 && sheetView(state, page),
    state.members.length > 0 && members,
  ];
}
