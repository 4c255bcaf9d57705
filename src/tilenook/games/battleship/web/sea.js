// A map of the sea: its cells, its labels, and zooming when it is large.

import { measured } from "../../../browser/boards.js";
import { boardButton, clamp, range } from "../../../browser/dom.js";
import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";

/**
 * @typedef {import("./draft.js").Cell} Cell
 * @typedef {{kind: string, said: string, text?: string, heat?: number}} Look
 */

const MAX_PIXELS = 48;
const SMALL = 12;

export class Sea {
  /** @param {string} name @param {string[]} rowNames @param {boolean} isClassic */
  constructor(name, rowNames, isClassic, { zooms = true } = {}) {
    const size = rowNames.length;
    this.size = size;
    /** @type {(cell: Cell) => string} */
    this.nameOf = ([row, column]) =>
      isClassic
        ? `${rowNames[row]}${column + 1}`
        : _("row {row} column {column}", { row: row + 1, column: column + 1 });
    this.cells = range(size * size).map((n) =>
      h("div", { role: "gridcell", id: `${name.replaceAll(" ", "-")}-${n}`, "data-at": n }),
    );
    /** @param {string | number} text @param {string} role */
    const label = (text, role) => h("div.sea-label", { role }, text);
    const rows = rowNames.map((rowName, row) =>
      h(
        "div",
        { role: "row" },
        label(rowName, "rowheader"),
        this.cells.slice(row * size, (row + 1) * size),
      ),
    );
    const top = h(
      "div",
      { role: "row", class: "sea-top", "aria-hidden": "true" },
      label("", ""),
      range(size).map((n) => label(n + 1, "")),
    );
    this.element = measured(
      h(
        "div.sea-window",
        { role: "grid", tabindex: 0, "aria-label": name, "--size": size },
        h("div.sea", { role: "rowgroup" }, top, rows),
      ),
    );
    this.zoom = 1;
    const isLarge = zooms && size > SMALL;
    /** For the board's row of buttons. */
    this.zoomButtons = isLarge && [
      boardButton("−", () => this.zoomBy(1 / 1.6), { class: "zoom", "aria-label": _("Zoom out") }),
      boardButton("+", () => this.zoomBy(1.6), { class: "zoom", "aria-label": _("Zoom in") }),
    ];
    if (isLarge) this.takeGestures();
  }

  /** @param {EventTarget | null} target @returns {Cell | null} */
  cellOf(target) {
    const at = target instanceof HTMLElement && this.element.contains(target) && target.dataset.at;
    return at ? [Math.floor(Number(at) / this.size), Number(at) % this.size] : null;
  }

  /** @param {Map<string, Look>} looks By cell. The rest is untried water. @param {Cell | null} cursor */
  draw(looks, cursor) {
    const untried = _("untried");
    for (const [n, element] of this.cells.entries()) {
      /** @type {Cell} */
      const cell = [Math.floor(n / this.size), n % this.size];
      const { kind = "", said = untried, text = "", heat = 0 } = looks.get(`${cell}`) ?? {};
      const isCursor = `${cell}` === `${cursor}`;
      const look = `${kind} ${said} ${text} ${heat} ${isCursor}`;
      if (element.dataset.look === look) continue;
      element.dataset.look = look;
      element.dataset.text = text;
      element.className = `water ${kind} ${isCursor ? "cursor" : ""}`;
      element.setAttribute(
        "aria-label",
        _("{cell}, {content}", { cell: this.nameOf(cell), content: said }),
      );
      element.style.setProperty("--heat", `${heat}`);
      if (isCursor) this.element.setAttribute("aria-activedescendant", element.id);
    }
  }

  /** @param {Cell} cell */
  reveal([row, column]) {
    if (this.zoom > 1)
      this.cells[row * this.size + column]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} factor @param {{clientX: number, clientY: number}} [about] The point that stays still. */
  zoomBy(factor, about) {
    const box = this.element.getBoundingClientRect();
    const [x, y] = about
      ? [about.clientX - box.left, about.clientY - box.top]
      : [box.width / 2, box.height / 2];
    const zoom = clamp(this.zoom * factor, 1, Math.max((MAX_PIXELS * this.size) / box.width, 1));
    const [left, top] = [this.element.scrollLeft + x, this.element.scrollTop + y].map(
      (at) => (at * zoom) / this.zoom,
    );
    this.zoom = zoom;
    this.element.style.setProperty("--zoom", `${zoom}`);
    this.element.scrollTo((left ?? 0) - x, (top ?? 0) - y);
  }

  /** One finger pans, as the browser scrolls. Two pinch, as does the wheel with Ctrl. */
  takeGestures() {
    let span = 0;
    /** @param {TouchEvent} event */
    const pinch = (event) => {
      const [one, other] = event.touches;
      const now =
        one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      if (one && other && span && event.cancelable) {
        event.preventDefault();
        this.zoomBy(now / span, {
          clientX: (one.clientX + other.clientX) / 2,
          clientY: (one.clientY + other.clientY) / 2,
        });
      }
      span = now;
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"]))
      this.element.addEventListener(type, pinch, { passive: false });
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 300), event);
    };
    this.element.addEventListener("wheel", wheel, { passive: false });
  }
}
