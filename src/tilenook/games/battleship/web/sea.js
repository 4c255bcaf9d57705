// A map of the sea: its cells, its labels, and zooming when it is large.

import { button, clamp, h, range } from "../../../web/client/dom.js";

/**
 * @typedef {[row: number, column: number]} Cell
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
      isClassic ? `${rowNames[row]}${column + 1}` : `row ${row + 1} column ${column + 1}`;
    this.cells = range(size * size).map((n) =>
      h("div", { role: "gridcell", id: `${name.replaceAll(" ", "-")}-${n}`, "data-at": n }),
    );
    /** @param {string | number} text @param {string} role */
    const label = (text, role) => h("div", { class: "sea-label", role }, text);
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
    this.grid = h(
      "div",
      { class: "sea", role: "grid", tabindex: 0, "aria-label": name, "--size": size },
      top,
      rows,
    );
    this.window = h("div", { class: "sea-window" }, this.grid);
    this.zoom = 1;
    const isLarge = zooms && size > SMALL;
    this.element = h("div", { class: "sea-frame" }, this.window);
    /** For the board's row of buttons. */
    this.zoomButtons = isLarge && [
      button("−", () => this.zoomBy(1 / 1.6), { class: "zoom", "aria-label": "Zoom out" }),
      button("+", () => this.zoomBy(1.6), { class: "zoom", "aria-label": "Zoom in" }),
    ];
    if (isLarge) this.takeGestures();
  }

  /** @param {{clientX: number, clientY: number}} point @returns {Cell | null} */
  cellAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const at = this.grid.contains(under) && /** @type {HTMLElement} */ (under).dataset.at;
    return at ? [Math.floor(Number(at) / this.size), Number(at) % this.size] : null;
  }

  /** @param {Map<string, Look>} looks By cell. The rest is untried water. @param {Cell | null} cursor */
  draw(looks, cursor) {
    for (const [n, element] of this.cells.entries()) {
      /** @type {Cell} */
      const cell = [Math.floor(n / this.size), n % this.size];
      const { kind = "", said = "untried", text = "", heat = 0 } = looks.get(`${cell}`) ?? {};
      const isCursor = `${cell}` === `${cursor}`;
      const look = `${kind} ${said} ${text} ${heat} ${isCursor}`;
      if (element.dataset.look === look) continue;
      element.dataset.look = look;
      element.dataset.text = text;
      element.className = `water ${kind} ${isCursor ? "cursor" : ""}`;
      element.ariaLabel = `${this.nameOf(cell)}, ${said}`;
      element.style.setProperty("--heat", `${heat}`);
      if (isCursor) this.grid.setAttribute("aria-activedescendant", element.id);
    }
  }

  /** @param {Cell} cell */
  reveal([row, column]) {
    if (this.zoom > 1)
      this.cells[row * this.size + column]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} factor @param {{clientX: number, clientY: number}} [about] The point that stays still. */
  zoomBy(factor, about) {
    const box = this.window.getBoundingClientRect();
    const [x, y] = about
      ? [about.clientX - box.left, about.clientY - box.top]
      : [box.width / 2, box.height / 2];
    const zoom = clamp(this.zoom * factor, 1, Math.max((MAX_PIXELS * this.size) / box.width, 1));
    const [left, top] = [this.window.scrollLeft + x, this.window.scrollTop + y].map(
      (at) => (at * zoom) / this.zoom,
    );
    this.zoom = zoom;
    this.grid.style.setProperty("--zoom", `${zoom}`);
    this.window.scrollTo((left ?? 0) - x, (top ?? 0) - y);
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
      this.window.addEventListener(type, pinch, { passive: false });
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 300), event);
    };
    this.window.addEventListener("wheel", wheel, { passive: false });
  }
}
