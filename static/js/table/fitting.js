// Text that gives way whole when room is short, instead of being sliced by its box.
import { shortNames } from "./short-names.js";

const FEWEST_LETTERS = 4;
const ruler = document.createElement("canvas").getContext("2d");

/** @param {HTMLElement} element */
const overflows = (element) => element.scrollWidth > element.clientWidth;

/**
 * A needless write would cost the next measurement a new layout.
 * @type {(element: HTMLElement | null, hidden: boolean) => void}
 */
function hide(element, hidden) {
  if (element && element.hidden !== hidden) element.hidden = hidden;
}

/**
 * A plate's extras go first, and then its name is shortened, though never to look like another.
 * @param {HTMLElement} plate
 * @param {string[]} names Of all seats.
 * @param {number} seat
 */
export function fitPlate(plate, names, seat) {
  const [name, note, rating] = [".name", ".note", ".rating"].map(
    (part) => /** @type {HTMLElement | null} */ (plate.querySelector(part)),
  );
  if (!name || !note || !ruler) return;
  if (name.textContent !== names[seat]) name.textContent = names[seat];
  hide(note, false);
  hide(rating, false);
  if (!overflows(name) && !overflows(note)) return;
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(name);
  ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const cramped = () => overflows(name) && name.clientWidth < 5 * Number.parseFloat(fontSize);
  hide(note, overflows(note) || (plate.matches(".away") ? cramped() : overflows(name)));
  hide(rating, cramped());
  if (!overflows(name)) return;
  const room = name.clientWidth - 1;
  let letters = [...names[seat]].length;
  const short = () => shortNames(names, letters)[seat];
  while (letters > FEWEST_LETTERS && ruler.measureText(short()).width > room) letters--;
  name.textContent = short();
}

/**
 * The older news goes first, then the type shrinks, and last the news gives way to the prompt.
 * @param {HTMLElement} status
 * @param {HTMLElement} happened
 * @param {string[]} news
 */
export function fitStatus(status, happened, news) {
  const latest = news.at(-1) ?? "";
  const ways = [
    [news.join(" "), "roomy"],
    [latest, "roomy"],
    [latest, "small"],
    [latest, "one-line"],
    ["", "small"],
  ];
  for (const [text, fit] of ways) {
    if (happened.textContent !== text) happened.textContent = text;
    if (status.dataset.fit !== fit) status.dataset.fit = fit;
    const clamped = fit !== "one-line" && happened.scrollHeight > happened.clientHeight + 2;
    if (!clamped && status.scrollHeight <= status.clientHeight + 1) return;
  }
}
