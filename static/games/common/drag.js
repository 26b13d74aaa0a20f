// Dragging with a mouse or a finger. A press that barely moves stays a click.
const SLACK = 6;
const SLIP = 16;
const CLICK_MS = 300;

// The browser's own click follows a drag, and after a touch not always at once.
function swallowClick() {
  const over = new AbortController();
  const listening = { capture: true, signal: over.signal };
  addEventListener("click", (event) => event.stopPropagation(), listening);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => over.abort(), listening);
  setTimeout(() => over.abort(), CLICK_MS);
}

/**
 * `begin(target)` is called when a press inside `area` starts to move. It returns nothing, or
 * `{move({x, y, dx, dy}), end(dropped)}`; `dropped` is false if the drag came to nothing.
 */
export function onDrag(area, begin) {
  let following = null;
  area.addEventListener("pointerdown", (press) => {
    if (press.button || !press.isPrimary) return;
    let drag;
    let farthest = 0;
    const move = ({ clientX: x, clientY: y }) => {
      const [dx, dy] = [x - press.clientX, y - press.clientY];
      farthest = Math.max(farthest, Math.hypot(dx, dy));
      if (drag === undefined && farthest > SLACK) drag = begin(press.target) ?? null;
      drag?.move({ x, y, dx, dy });
    };
    const end = ({ type }) => {
      following.abort();
      if (!drag) return;
      const released = type === "pointerup";
      drag.end(released && farthest > SLIP);
      // A finger that only slipped meant to tap.
      if (released && farthest <= SLIP) press.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: press.clientX, clientY: press.clientY }));
      swallowClick();
    };
    following?.abort();
    following = new AbortController();
    for (const [type, work] of Object.entries({ pointermove: move, pointerup: end, pointercancel: end })) {
      addEventListener(type, (event) => event.pointerId === press.pointerId && work(event), { signal: following.signal });
    }
  });
}

export function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, across) * Math.max(0, down);
}
