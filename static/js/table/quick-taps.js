// A finger's tap is a click as soon as it lifts. The browser's own click comes only after it has
// played a mouse's move, press and release, with a hit test for each.

const FARTHEST_PIXELS = 10;
const LONGEST_MS = 500;

/** @param {HTMLElement} area */
export function quickTaps(area) {
  /** @type {PointerEvent | null} */
  let press = null;
  area.addEventListener("pointerdown", (event) => {
    press = event.pointerType === "touch" && event.isPrimary ? event : null;
  });
  area.addEventListener("pointercancel", () => {
    press = null;
  });
  area.addEventListener("touchend", (lift) => {
    const began = press;
    press = null;
    if (!began || !lift.cancelable || !isTap(began, lift)) return;
    if (!(began.target instanceof Element) || !began.target.isConnected) return;
    lift.preventDefault();
    const { clientX, clientY } = began;
    const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
    began.target.dispatchEvent(new MouseEvent("click", click));
  });
}

/** @type {(press: PointerEvent, lift: TouchEvent) => boolean} */
function isTap(press, lift) {
  const [{ clientX, clientY }] = lift.changedTouches;
  const strayed = Math.hypot(clientX - press.clientX, clientY - press.clientY);
  return strayed <= FARTHEST_PIXELS && lift.timeStamp - press.timeStamp <= LONGEST_MS;
}
