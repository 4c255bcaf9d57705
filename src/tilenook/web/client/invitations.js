// The links that the owner gives to friends.

import { copyButton, h } from "./dom.js";
import { post } from "./server.js";

/** @typedef {{name: string, joined: boolean, link: string, command: string, qr: string}} Invitation */

/** @param {Invitation} invitation */
function invitationElement({ name, joined, link, command, qr }) {
  const field = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": `The link for ${name}`,
  });
  const [before, after] = joined
    ? ["", " has joined. This link takes them back to the game."]
    : location.hash === "#rematch"
      ? ["", " is offered the rematch. If they have closed the last game, send this link."]
      : ["Send this link to ", ". It needs no account or install."];
  return h(
    "div",
    { class: "invitation" },
    h("img", { src: qr, alt: `The link for ${name}, as a QR code`, width: 148, height: 148 }),
    h(
      "div",
      {},
      h("p", {}, before, h("bdi", {}, name), after),
      h("div", { class: "copy" }, field, copyButton(field)),
      h("p", { class: "help" }, "In a terminal: ", h("code", {}, command)),
    ),
  );
}

/** @param {boolean} isOpen @param {(text: string) => void} say */
export function networkSwitch(isOpen, say) {
  const box = h("input", { type: "checkbox", checked: isOpen });
  box.addEventListener("change", () =>
    post("/api/network", box.checked).catch((error) => {
      box.checked = !box.checked;
      say(error.message);
    }),
  );
  return h(
    "div",
    { class: "field" },
    h("label", { class: "switch" }, box, "Let in friends on this network"),
    h(
      "p",
      { class: "help" },
      "Without this, links work only on this machine. Traffic is not encrypted, so choose it only on a network that you trust.",
    ),
  );
}

/**
 * @param {{invitations: Invitation[], network: boolean | null}} hosted
 * @param {(text: string) => void} say
 */
export function invitationsElement({ invitations, network }, say) {
  return h(
    "details",
    { class: "card", open: invitations.some(({ joined }) => !joined) },
    h("summary", {}, "Invite"),
    network !== null && networkSwitch(network, say),
    invitations.map(invitationElement),
  );
}
