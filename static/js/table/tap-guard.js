// One guard for every board: a tap that was meant for something else does nothing.
// docs/adding-a-game.md says how a board asks for it.

export const SETTLE_MS = 350;
export const SECOND_TAP_MS = 400;
const SAME_PLACE_PIXELS = 32;

/** @typedef {{at: number, x: number, y: number}} Touch */

/** The guard's memory and verdicts, apart from the page. */
export class TapGuard {
  #movedAt = -Infinity;
  /** @type {WeakMap<object, number>} */
  #changedAt = new WeakMap();
  /** @type {Touch | null} */
  #last = null;
  #single = false;

  /** @param {number} at */
  positionChanged(at) {
    this.#movedAt = at;
  }

  /**
   * @param {object} control It has just appeared, or now does something else.
   * @param {number} at
   */
  controlChanged(control, at) {
    this.#changedAt.set(control, at);
  }

  /** @param {number} at */
  isSettled(at) {
    return at - this.#movedAt >= SETTLE_MS;
  }

  /** The tap being handled must not be repeated, whatever lies under the finger next. */
  single() {
    this.#single = true;
  }

  /**
   * @param {Touch & {pressedAt: number}} tap
   * @param {{control: object, followsPosition: boolean} | null} guarded
   */
  admits(tap, guarded) {
    const last = this.#single ? this.#last : null;
    const isSecond =
      last !== null &&
      tap.pressedAt - last.at < SECOND_TAP_MS &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_PLACE_PIXELS;
    if (isSecond || (guarded && this.isTooSoon(tap.pressedAt, guarded))) return false;
    this.#last = tap;
    this.#single = guarded !== null;
    return true;
  }

  /**
   * @param {number} at
   * @param {{control: object, followsPosition: boolean}} guarded
   */
  isTooSoon(at, { control, followsPosition }) {
    const changedAt = this.#changedAt.get(control) ?? -Infinity;
    return at - changedAt < SETTLE_MS || (followsPosition && !this.isSettled(at));
  }
}

/** @param {HTMLElement} board */
export function guardTaps(board) {
  const guard = new TapGuard();
  let pressedAt = -Infinity;
  const press = () => {
    pressedAt = performance.now();
  };
  const click = (/** @type {MouseEvent} */ event) => {
    const control = event.target instanceof Element && event.target.closest("[data-guard]");
    const followsPosition = Boolean(control) && !(control && isOwnGuard(control));
    const guarded = control ? { control, followsPosition } : null;
    const at = performance.now();
    // A click with no detail comes from the keyboard or a screen reader, and has no place.
    const admitted = event.detail
      ? guard.admits({ at, pressedAt, x: event.clientX, y: event.clientY }, guarded)
      : !(guarded && guard.isTooSoon(at, guarded));
    if (admitted) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
  new MutationObserver((changes) => {
    for (const { target, attributeName: name, oldValue } of changes) {
      const changed = target instanceof Element && name && target.getAttribute(name) !== oldValue;
      if (changed) guard.controlChanged(target, performance.now());
    }
  }).observe(board, {
    subtree: true,
    attributeFilter: ["hidden", "data-do"],
    attributeOldValue: true,
  });
  return guard;
}

/** @param {Element} control */
const isOwnGuard = (control) => control.getAttribute("data-guard") === "own";
