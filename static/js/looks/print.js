// Card faces are drawn in the chosen deck, and drawn again where they lie when it changes.

/** @type {WeakMap<Element, () => SVGElement>} */
const drawings = new WeakMap();

export const isLargePrint = () => document.documentElement.dataset.deck === "large";

/** @param {() => SVGElement} draw */
export function printed(draw) {
  const element = draw();
  drawings.set(element, draw);
  return element;
}

export function reprint() {
  for (const element of document.querySelectorAll("svg")) {
    const fresh = drawings.get(element)?.();
    if (fresh) element.replaceChildren(...fresh.childNodes);
  }
}
