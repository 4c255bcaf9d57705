// Going from one address to another without a reload.

import { drawBar } from "./bar.js";
import { tell } from "./dialogs.js";
import { byId, fill } from "./dom.js";
import { KEY, ROOT } from "./key.js";
import { Page } from "./page.js";
import { request } from "./server.js";
import { _, useLanguage } from "./text.js";
import { h } from "./view.js";

/** @type {Page | null} */
let page = null;
let beganOnRepeater = false;

function open() {
  page?.leave();
  // A bookmark may name a move after a #.
  const move = location.hash.match(/^#(\d+)$/)?.[1];
  if (move) history.replaceState(null, "", `${location.pathname}?move=${move}`);
  drawBar();
  page = new Page(h("div"), go);
  fill(byId("page"), page.main);
  byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
  if (!KEY) page.apologise(_("Open the whole address or link that tilenook gave you."), true);
}

/** @param {string} address */
function go(address, replace = false) {
  // Another game's link brings a key of its own.
  if (!address.startsWith(ROOT)) return location.assign(address);
  history[replace ? "replaceState" : "pushState"](null, "", address);
  open();
}

/** A plain link could not send the key. @param {string} address */
async function download(address) {
  const response = await request(address);
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {MouseEvent} event */
function takeClick(event) {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a");
  const mayRepeat = Boolean(target.closest(".board, [data-repeats]"));
  if (event.detail < 2) beganOnRepeater = mayRepeat;
  const isRepeat = event.detail > 1 && !(mayRepeat && beganOnRepeater);
  // The second click of two may fall on whatever the first has brought up.
  if (isRepeat && target.closest("a, button")) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (link?.origin !== location.origin) return;
  if (link.matches("[download]")) {
    event.preventDefault();
    download(link.href).catch((error) => tell(_("This cannot be downloaded"), error.message));
  } else if (!(link.target || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.pathname + link.search);
  }
}

addEventListener("popstate", open);
// A form's own listener acts on it, and none is ever sent as a request.
addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", takeClick, { capture: true });
useLanguage(document.documentElement.lang).finally(open);
