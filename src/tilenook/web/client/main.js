// Which page each address shows, and the bar at the top.

import { apology, byId, fill, h, setTitle } from "./dom.js";
import { KEY, ROOT } from "./key.js";
import { startRouting } from "./router.js";
import { Refusal } from "./server.js";

/**
 * What a page is given. `base` is the address of its game, and `signal` ends when it is left.
 * @typedef {{main: HTMLElement, base: string, part: string, signal: AbortSignal}} Page
 */

const GAME = ROOT || "/game/-?\\d+";
/** @type {[string, () => Promise<{show: (page: Page) => Promise<void>}>][]} */
const ROUTES = [
  [`(${GAME})`, () => import("./pages/play.js")],
  [`(${GAME})/review`, () => import("./pages/review.js")],
  [`(${GAME})/retry`, () => import("./pages/round.js")],
  [`(${GAME})/analysis`, () => import("./pages/analysis.js")],
  ["()/analysis/(.+)", () => import("./pages/analysis.js")],
  ["/", () => import("./pages/home.js")],
  ["()/new/(.+)", () => import("./pages/new-game.js")],
  ["()/daily/?([^/]*)", () => import("./pages/daily.js")],
  ["()/daily/([^/]+/[^/]+)", () => import("./pages/puzzle.js")],
  ["/games", () => import("./pages/saved.js")],
  ["/progress", () => import("./pages/progress.js")],
  ["/scores", () => import("./pages/scores.js")],
  ["/settings", () => import("./pages/settings.js")],
  ["/practice", () => import("./pages/practice.js")],
  ["()/practice/round", () => import("./pages/round.js")],
];
const SECTIONS = ["Practice", "Games", "Progress", "Settings"];

let leaving = new AbortController();

function drawTop() {
  const logo = [
    h("span", { class: "logo-tile", "aria-hidden": "true" }, "t"),
    h("span", { class: "logo-name" }, "tilenook"),
  ];
  const links = SECTIONS.map((name) => {
    const href = `/${name.toLowerCase()}`;
    return h("a", { href, "aria-current": location.pathname.startsWith(href) && "page" }, name);
  });
  fill(
    byId("top"),
    h("a", { class: "logo", href: ROOT || "/", "aria-label": "tilenook" }, logo),
    !ROOT && h("nav", { "aria-label": "Sections" }, links),
  );
}

async function render() {
  leaving.abort();
  leaving = new AbortController();
  const [{ signal }, main] = [leaving, h("div")];
  drawTop();
  fill(byId("page"), main);
  byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    if (!KEY) throw new Refusal("Open the whole address or link that tilenook gave you.");
    for (const [pattern, load] of ROUTES) {
      const found = location.pathname.match(`^${pattern}$`);
      if (found)
        return await (await load()).show({
          main,
          base: found[1] ?? "",
          part: found[2] ?? "",
          signal,
        });
    }
    throw new Refusal("There is no such page.");
  } catch (error) {
    if (signal.aborted) return;
    setTitle("Sorry");
    const text = error instanceof Refusal ? error.message : "This page could not be loaded.";
    fill(main, apology(text));
    if (!(error instanceof Refusal)) throw error;
  }
}

startRouting(render);
