// The links that a host gives to friends.

import { _ } from "../text.js";
import { el } from "../view.js";
import { linkToCopy, networkSwitch } from "../widgets.js";

/** @param {import("../types.js").Invitation} invitation @param {number} n */
function invitationView({ name, has_joined, link, command, qr }, n) {
  const label = _("The link for {name}", { name });
  const told = has_joined
    ? _("{name} has joined. This link takes them back to the game.", { name })
    : _("Send this link to {name}. It needs no account or install.", { name });
  const inTerminal = el("p.help", _("In a terminal:"), " ", el("code", command));
  return linkToCopy(`link-${n}`, { link, qr }, label, el("p", told), inTerminal);
}

/** @param {import("../types.js").PlayState} state @param {import("../page.js").Page} page */
export function invitationsView({ invitations, network }, page) {
  const open = invitations.some(({ has_joined }) => !has_joined);
  const parts = [networkSwitch(page, network), invitations.map(invitationView)];
  return invitations.length > 0 && el("details.card", { open }, el("summary", _("Invite")), parts);
}
