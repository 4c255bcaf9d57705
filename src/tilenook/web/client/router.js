// Going from one address to another without a reload.

import { tell } from "./dom.js";
import { download } from "./server.js";

/** @type {() => void} */
let render = () => {};

/** @param {() => void} draw Draws the page for the current address. */
export function startRouting(draw) {
  render = draw;
  addEventListener("popstate", draw);
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (link?.origin !== location.origin) return;
    if (link.matches("[download]")) {
      event.preventDefault();
      download(link.href).catch((error) => tell("This cannot be downloaded", error.message));
    } else if (isPlain) {
      event.preventDefault();
      go(link.pathname + link.search + link.hash);
    }
  });
  draw();
}

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  render();
}
