// The hand at the bottom: one row of cards or, after taking many, up to four.
import { card, cardName } from "../../js/cards.js";
import { h, setStyle } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";

// In card widths: the least that shows an index, sideways and from row to row.
const [NARROWEST_STEP, ROW_STEP] = [0.42, 0.72];
const [HEIGHT, HEADROOM, MOST_ROWS] = [1.4, 0.16, 4];

function arrange(count, box) {
  const ways = Array.from({ length: MOST_ROWS }, (_, extra) => {
    const perRow = Math.ceil(count / (extra + 1));
    const byHeight = box.height / (HEIGHT + HEADROOM + ROW_STEP * extra);
    return { rows: extra + 1, perRow, width: Math.min(byHeight, box.width / (1 + NARROWEST_STEP * (perRow - 1)), box.width / 4, 124) };
  });
  return ways.reduce((best, way) => (way.width > best.width ? way : best));
}

export class Hand {
  element = h("div", { class: "hand", role: "group" });

  constructor() {
    new ResizeObserver(() => this.#place()).observe(this.element);
  }

  get cards() {
    return [...this.element.children];
  }

  find = (code) => this.cards.find((held) => held.dataset.held === code);

  // Cards that stay keep their elements, and with them the focus and a drag in progress.
  show(codes, trump, playing) {
    const wanted = codes.map((code) => (code && this.find(code)) || this.#create(code, code?.[1] === trump, playing));
    for (const held of this.cards) if (!wanted.includes(held)) held.remove();
    wanted.forEach((held, at) => this.element.children[at] === held || this.element.insertBefore(held, this.element.children[at] ?? null));
    this.#place();
  }

  #create(code, isTrump, playing) {
    const name = code && (isTrump ? gettext("%(card)s, trump", { card: cardName(code) }) : cardName(code));
    const attributes = { class: isTrump ? "held trump" : "held", "data-held": code, "aria-label": name, role: code && !playing ? "img" : null };
    return h(playing ? "button" : "span", attributes, card(code, { fanned: true }));
  }

  #place() {
    const { cards } = this;
    const box = { width: this.element.clientWidth, height: this.element.clientHeight };
    const { rows, perRow, width } = arrange(cards.length, box);
    const step = Math.min(width * 0.8, (box.width - width) / Math.max(1, perRow - 1));
    setStyle(this.element, { "--card": `${width}px` });
    cards.forEach((held, at) => {
      const row = Math.floor(at / perRow);
      const inRow = Math.min(perRow, cards.length - row * perRow);
      const left = (box.width - width - step * (inRow - 1)) / 2 + step * (at % perRow);
      setStyle(held, { left: `${left}px`, top: `${box.height - width * (HEIGHT + ROW_STEP * (rows - 1 - row))}px` });
    });
  }
}
