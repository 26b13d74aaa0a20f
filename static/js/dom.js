// Building elements. Children are nodes or plain text, so a name can never become markup.
const SVG = "http://www.w3.org/2000/svg";
const ICONS = new URL("../img/icons.svg", import.meta.url).pathname;

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") setStyle(element, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => build(document.createElementNS(SVG, tag), attributes, children);
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `${ICONS}#${name}` }));
export const byId = (id) => document.getElementById(id);

// The content security policy forbids style attributes, but not this.
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function animate(element, keyframes, options) {
  if (element && !prefersStillness()) return element.animate(keyframes, { easing: "ease-out", fill: "backwards", ...options });
}

const flights = new WeakMap();

// Animate a piece across the board. Until it lands, taps reach what lies under it.
export function fly(element, keyframes, options) {
  const flight = animate(element, keyframes, options);
  if (!flight) return;
  flights.set(element, flight);
  element.classList.add("flying");
  for (const end of ["finish", "cancel"]) flight.addEventListener(end, () => flights.get(element) === flight && element.classList.remove("flying"));
  return flight;
}

// Slide an element that is already in its place from where `from` is: an element or a rectangle.
export function flyFrom(element, from, options = {}) {
  if (!element || !from) return;
  const start = from.getBoundingClientRect?.() ?? from;
  const end = element.getBoundingClientRect();
  const x = start.left + start.width / 2 - end.left - end.width / 2;
  const y = start.top + start.height / 2 - end.top - end.height / 2;
  return fly(element, [{ translate: `${x}px ${y}px`, zIndex: 500 }, { translate: "0 0", zIndex: 500 }], { duration: 300, ...options });
}
