// A button that has just come under a finger must not take the tap meant for something else.
const SETTLE_MS = 450;

/**
 * Returns the function to call whenever the element's buttons have moved.
 * @param {Element} element
 */
export function guardTaps(element) {
  let movedAt = Number.NEGATIVE_INFINITY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  element.addEventListener(
    "click",
    (event) => {
      if (performance.now() - movedAt >= SETTLE_MS) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  return () => {
    movedAt = performance.now();
    element.setAttribute("aria-disabled", "true");
    clearTimeout(timer);
    timer = setTimeout(() => element.removeAttribute("aria-disabled"), SETTLE_MS + 10);
  };
}

/**
 * Shows a value at once, unless one was shown less than `ms` ago. Then the latest follows.
 * @template T
 * @param {number} ms
 * @param {(value: T) => void} show
 * @returns {(value: T) => void}
 */
export function atMostEvery(ms, show) {
  /** @type {T[]} */
  let waiting = [];
  let isPaused = false;
  function next() {
    isPaused = waiting.length > 0;
    if (isPaused) setTimeout(next, ms);
    for (const value of waiting.splice(0)) show(value);
  }
  return (value) => {
    waiting = [value];
    if (!isPaused) next();
  };
}
