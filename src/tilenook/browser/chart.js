// A line chart. Only its line stretches, so its labels stay readable at any width.

import { range } from "./dom.js";
import { each } from "./layout.js";
import { formatted } from "./text.js";
import { el } from "./view.js";

/** @typedef {[x: number, y: number]} Point */

/** 1, 2 or 5 times a power of ten. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least) ?? power;
}

/**
 * @param {string} title
 * @param {Point[]} points
 * @param {[string, string]} ends What the left and the right are.
 * @param {{top?: number | null, dots?: {at: Point, kind: string}[], marked?: number, choose?: (x: number) => unknown}} options
 */
export function chart(title, points, ends, { top, dots = [], marked, choose } = {}) {
  const last = Math.max(1, ...points.map(([x]) => x));
  const highest = top ?? Math.max(1, ...points.map(([, y]) => y));
  const step = roundStep(highest / 5);
  const steps = Math.ceil(highest / step);
  /** @param {Point} point @returns {Point} */
  const place = ([x, y]) => [
    Math.min((100 * x) / last, 100),
    100 - (100 * Math.max(y, 0)) / (step * steps),
  ];
  const levels = range(steps + 1).map((n) => (steps - n) * step);
  /** @param {Point} point */
  const dot = (point, kind = "") =>
    el("i.dot", { class: kind, "--x": place(point)[0], "--y": place(point)[1] });
  /** @param {MouseEvent} event */
  function onclick({ currentTarget, clientX }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    choose?.(Math.round((last * (clientX - box.left)) / box.width));
  }
  const rules = levels.map((level) => el("path.rule", { d: `M0 ${place([0, level])[1]}H100` }));
  const line = el("polyline.line", { points: points.map(place).join(" ") });
  const plot = el(
    "div.plot",
    { onclick },
    el("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, rules, line),
    marked !== undefined && el("i.marker", { "--x": place([marked, 0])[0] }),
    points.length < 30 && !choose && points.map((point) => dot(point)),
    dots.map(({ at, kind }) => dot(at, kind)),
  );
  const scale = el("div.scale", each("span", levels.map(formatted)));
  return el(
    "figure.chart",
    el("figcaption", title),
    el("div.chart-body", { "aria-hidden": "true" }, scale, plot),
    el("div.chart-ends", { "aria-hidden": "true" }, each("span", ends)),
  );
}
