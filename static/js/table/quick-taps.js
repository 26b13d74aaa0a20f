// A finger's tap is a click as soon as it lifts. The browser's own click comes only after it has
// played a mouse's move, press and release, and not at all while another finger is down.

const FARTHEST_PIXELS = 10;
const LONGEST_MS = 500;

/** @param {HTMLElement} area */
export function quickTaps(area) {
  /** @type {Map<number, {clientX: number, clientY: number, at: number}>} */
  const presses = new Map();
  const press = (/** @type {TouchEvent} */ { changedTouches, timeStamp: at }) => {
    for (const { identifier, clientX, clientY } of changedTouches) {
      presses.set(identifier, { clientX, clientY, at });
    }
  };
  area.addEventListener("touchstart", press, { passive: true });
  area.addEventListener("touchend", (lift) => {
    const [{ identifier, clientX, clientY, target }] = lift.changedTouches;
    const began = presses.get(identifier);
    presses.delete(identifier);
    if (!began || !lift.cancelable || lift.timeStamp - began.at > LONGEST_MS) return;
    if (Math.hypot(clientX - began.clientX, clientY - began.clientY) > FARTHEST_PIXELS) return;
    lift.preventDefault();
    const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
    target.dispatchEvent(new MouseEvent("click", click));
  });
}
