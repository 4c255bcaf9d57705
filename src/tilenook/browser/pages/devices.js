// Notices in this browser, the home screen, and the person's other devices.

import { button, PRIMARY } from "../controls.js";
import { confirmed } from "../dialogs.js";
import { forget } from "../key.js";
import { actions, folded, list, narrowCard, pageCard, row, spread } from "../layout.js";
import { currentEndpoint, subscribe, whyNoPush } from "../push.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { linkToCopy } from "../widgets.js";

/** @typedef {import("../types.js").DevicesState} State */
/** @typedef {import("../page.js").Page} Page */

let endpoint = "";

export async function load() {
  endpoint = await currentEndpoint().catch(() => "");
}

/** @param {import("../types.js").DeviceRow} device @param {() => unknown} signOut */
export function deviceRow({ kind, used, is_this_one }, signOut) {
  const note = is_this_one ? _("This is the one that you are using.") : used;
  return row(kind, [note], button(_("Sign out"), signOut));
}

/** @param {State} state @param {Page} page */
function noticesView({ push_key, endpoints }, page) {
  const isOn = endpoints.includes(endpoint);
  const missing = _(
    "This server cannot send notices yet. Whoever runs it can add them, with: pip install '.[push]'",
  );
  const obstacle = whyNoPush() || (push_key ? "" : missing);
  async function turnOn() {
    try {
      const subscription = await subscribe(push_key);
      endpoint = subscription.endpoint;
      await page.send("Subscribe", subscription);
    } catch (error) {
      page.say(/** @type {Error} */ (error).message, "bad");
    }
  }
  if (obstacle) return el("p.message.warning", obstacle);
  return spread(
    el(
      "p.strong",
      { role: "status" },
      isOn ? _("Notices are on here.") : _("Notices are off here."),
    ),
    isOn
      ? button(_("Turn notices off"), () => page.send("Unsubscribe", { endpoint }))
      : button(_("Turn notices on"), turnOn, PRIMARY),
  );
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  /** @param {import("../types.js").DeviceRow} [device] */
  async function signOut(device) {
    const isThisOne = !device || device.is_this_one;
    const why = _("You will need your link to come back.");
    if (isThisOne && !(await confirmed(_("Sign out of this browser?"), _("Sign out"), why))) return;
    if (device) page.send("SignOut", { device: device.id });
    else {
      if (endpoint) await page.send("Unsubscribe", { endpoint });
      forget();
      location.assign("/");
    }
  }
  const about = _(
    "tilenook can tell you when it is your turn or someone challenges you. It sends one notice a turn, and none while you are looking.",
  );
  const onAndroid = _("On Android, choose Install or Add to Home screen in the browser's menu.");
  const onIphone = _(
    "On an iPhone, copy your link below, and choose Share and then Add to Home Screen. Open tilenook there, and paste the link.",
  );
  const warning = el("p", _("Whoever has this link plays as you, so keep it to yourself."));
  return [
    pageCard(state.title, el("p", about), noticesView(state, page), page.message()),
    narrowCard(_("On a phone's home screen"), el("p", onAndroid), el("p", onIphone)),
    narrowCard(
      _("Your devices"),
      list(state.devices.map((each) => deviceRow(each, () => signOut(each)))),
      folded(
        _("Sign in on another device"),
        linkToCopy("own-link", state, _("Your link"), warning),
      ),
      state.is_owner && [
        el("p.help", _("To sign out everywhere, run: tilenook web --new-token")),
        actions(button(_("Sign out of this browser"), signOut)),
      ],
    ),
  ];
}
