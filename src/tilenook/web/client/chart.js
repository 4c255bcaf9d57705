// A line chart. Only its lines stretch, so its labels stay readable at any width.

import { formatted, h, range, svg } from "./dom.js";

/** @typedef {[x: number, y: number]} Point */

/** 1, 2 or 5 times a power of ten. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least) ?? power;
}

/**
 * @param {string} title
 * @param {Point[][]} lines
 * @param {[string, string]} ends What the left and the right are.
 * @param {{top?: number | null, dots?: {at: Point, kind: string}[], choose?: (x: number) => void}} options
 */
export function chart(title, lines, ends, { top, dots = [], choose } = {}) {
  const points = lines.flat();
  const last = Math.max(1, ...points.map(([x]) => x));
  const step = roundStep((top ?? Math.max(1, ...points.map(([, y]) => y))) / 5);
  const steps = Math.ceil((top ?? Math.max(1, ...points.map(([, y]) => y))) / step);
  /** @param {Point} point */
  const place = ([x, y]) => [(100 * x) / last, 100 - (100 * Math.max(y, 0)) / (step * steps)];
  const levels = range(steps + 1).map((n) => (steps - n) * step);
  /** @param {Point} point @param {string} kind */
  const dot = (point, kind) => {
    const [x, y] = place(point);
    return h("i", { class: `dot ${kind}`, "--x": x, "--y": y });
  };
  const marker = h("i", { class: "marker", hidden: true });
  const plot = h(
    "div",
    { class: "plot" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      levels.map((level) => svg("path", { class: "rule", d: `M0 ${place([0, level])[1]}H100` })),
      lines.map((line, seat) =>
        svg("polyline", { class: `line seat${seat}`, points: line.map(place).join(" ") }),
      ),
    ),
    marker,
    points.length < 30 && !choose && points.map((point) => dot(point, "")),
    dots.map(({ at, kind }) => dot(at, kind)),
  );
  plot.addEventListener("click", (event) => {
    const box = plot.getBoundingClientRect();
    choose?.(Math.round((last * (event.clientX - box.left)) / box.width));
  });
  const scale = h(
    "div",
    { class: "scale" },
    levels.map((level) => h("span", {}, formatted(level))),
  );
  return {
    element: h(
      "figure",
      { class: "chart" },
      h("figcaption", {}, title),
      h("div", { class: "chart-body", "aria-hidden": "true" }, scale, plot),
      h(
        "div",
        { class: "chart-ends", "aria-hidden": "true" },
        ends.map((end) => h("span", {}, end)),
      ),
    ),
    /** @param {number} x */
    pointAt(x) {
      marker.hidden = false;
      marker.style.setProperty("--x", `${Math.min(place([x, 0])[0] ?? 0, 100)}`);
    },
  };
}
