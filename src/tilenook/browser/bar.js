// The bar at the top, and the count of waiting games on it, on the tab and on the app's icon.

import { link } from "./controls.js";
import { byId } from "./dom.js";
import { KEY, ROOT, remember, signedIn } from "./key.js";
import { _, ngettext } from "./text.js";
import { el, render } from "./view.js";

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const PLAIN_ICON = icon.href;
let bar = { name: "", waiting: 0 };
let isMenuOpen = false;

document.addEventListener("click", ({ target }) => {
  const isOnButton = target instanceof Element && target.matches("#top .menu");
  if (!(isOnButton || isMenuOpen)) return;
  isMenuOpen = !isMenuOpen;
  drawBar();
});

/** @param {import("./types.js").Bar} latest */
export function takeBar(latest) {
  const { theme, animation, person, name, waiting } = latest;
  bar = latest;
  if (ROOT) return;
  remember(person, name);
  Object.assign(document.documentElement.dataset, { theme, animation });
  const count = `<circle cx='10.5' cy='10.5' r='5.5' fill='#b3261e'/><text x='10.5' y='14' font-size='9.5' font-family='sans-serif' font-weight='700' fill='#fff' text-anchor='middle'>${waiting > 9 ? "+" : waiting}</text>`;
  icon.href = PLAIN_ICON.replace("%3C/svg", `${waiting ? encodeURIComponent(count) : ""}$&`);
  navigator.setAppBadge?.(waiting).catch(() => {});
  drawBar();
}

/** @param {string} title */
export function showTitle(title) {
  document.title = `${bar.waiting ? `(${bar.waiting}) ` : ""}${title && `${title} · `}tilenook`;
}

export function drawBar() {
  const sections = {
    "/": _("Home"),
    "/learn": _("Learn"),
    "/practice": _("Practice"),
    "/games": _("Games"),
    "/progress": _("Progress"),
    "/settings": _("Settings"),
  };
  const section = `/${location.pathname.split("/")[1]}`.replace("/scores", "/progress");
  /** @param {string} href */
  const to = (href) => ({ href, "aria-current": href === section && "page" });
  const links = Object.entries(sections).map(([href, name]) => el("a", to(href), name));
  const { name, waiting } = bar;
  const label = ngettext(
    "tilenook: {n} game waits for you",
    "tilenook: {n} games wait for you",
    waiting,
  );
  const count = waiting > 0 && el("span.count", waiting);
  const logo = [
    el("span.logo-tile", { "aria-hidden": "true" }, "t", count),
    el("span", "tilenook"),
  ];
  const person = { ...to("/people"), "aria-label": _("People. You are {name}", { name }) };
  render(
    byId("top"),
    el("a.logo", { href: ROOT || "/", "aria-label": waiting ? label : "tilenook" }, logo),
    !ROOT && [
      el("button.menu", { "aria-expanded": `${isMenuOpen}` }, _("Menu")),
      el("nav", { "aria-label": _("Sections") }, links),
      name && el("a.person", person, el("span.initial", [...name][0]), el("bdi", name)),
    ],
  );
}

/** A link for each other person who is signed in at this browser. */
export function switchLinks() {
  const others = Object.entries(signedIn()).filter(([, { key }]) => key !== KEY);
  return others.map(([id, { name }]) => {
    const label = name ? _("Switch to {name}", { name }) : _("Switch to the owner");
    return link(label, `/?as=${id}`, { target: "_self" });
  });
}
