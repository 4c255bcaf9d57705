// Asking the browser for Web Push, and saying why it cannot be had.

import { _ } from "./text.js";

/** Empty where this browser can show notices. */
export function whyNoPush() {
  if (!isSecureContext)
    return _(
      "A browser gives notices only to a site that uses HTTPS, or that is on its own machine.",
    );
  if (!("PushManager" in window && "serviceWorker" in navigator && "Notification" in window))
    return "standalone" in navigator && !navigator.standalone
      ? _(
          "On an iPhone or an iPad, put tilenook on the home screen first, and turn notices on there.",
        )
      : _("This browser cannot show notices. A private window often cannot.");
  if (Notification.permission === "denied")
    return _("Notices from this site are blocked. Allow them in the browser's settings for it.");
  return "";
}

/** Where this browser's notices are sent, if it has subscribed. */
export async function currentEndpoint() {
  const registration = whyNoPush() ? null : await navigator.serviceWorker.getRegistration();
  return (await registration?.pushManager.getSubscription())?.endpoint ?? "";
}

/** Call this straight from a click, as Safari demands. @param {string} serverKey In base64url. */
export async function subscribe(serverKey) {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(whyNoPush() || _("The browser was not allowed to show notices."));
  try {
    await navigator.serviceWorker.register("/worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    const options = { userVisibleOnly: true, applicationServerKey: serverKey };
    const subscription = await pushManager.subscribe(options).catch(async () => {
      // It may have subscribed under a key that the server no longer has.
      await (await pushManager.getSubscription())?.unsubscribe();
      return pushManager.subscribe(options);
    });
    const { endpoint = "", keys = {} } = subscription.toJSON();
    return { endpoint, public_key: keys.p256dh ?? "", secret: keys.auth ?? "" };
  } catch {
    throw new Error(_("The browser could not reach its notice service, or has that turned off."));
  }
}
