// Telling a tap from a drag, for a mouse and a finger alike.

const DRAG_PIXELS = 6;
const CLICK_MS = 400;

/**
 * @param {PointerEvent} down
 * @param {{tap?: () => void, move?: (event: PointerEvent) => void, drop?: (event: PointerEvent | null) => void}} handlers
 * A drag that the browser takes over is dropped with null.
 */
export function follow(down, { tap, move, drop }) {
  if (down.button > 0) return;
  const ending = new AbortController();
  let isDragging = false;
  /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} handle */
  const on = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), ending);
  on("pointermove", (event) => {
    isDragging ||=
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;
    if (isDragging) move?.(event);
  });
  on("pointerup", (event) => {
    ending.abort();
    if (isDragging) drop?.(event);
    else if (tap) {
      // A finger's click comes later, and would land on any dialog that the tap had opened by then.
      addEventListener("click", tap, { once: true });
      setTimeout(() => removeEventListener("click", tap), CLICK_MS);
    }
  });
  on("pointercancel", () => {
    ending.abort();
    if (isDragging) drop?.(null);
  });
}
