// The strip of words under the towers: the status line, the round's summary and the table's banners.
import { h, setStyle } from "../../js/dom.js";

/** Sizes of type to try, and whether the reasons then run on as one paragraph. */
const FITS = [
  [1, false],
  [0.92, false],
  [0.92, true],
  [0.84, true],
  [0.76, true],
  [0.68, true],
];

export class News {
  /** @type {HTMLElement} */ words = h("div");
  /** @type {HTMLElement} */ summary = h("div", { class: "summary", hidden: true }, this.words);
  /** @type {HTMLElement} */ reason = h("span", { class: "reason", hidden: true });

  /** @param {HTMLElement} status */
  constructor(status) {
    this.status = status;
    status.append(this.reason);
    new ResizeObserver(() => this.fit()).observe(this.summary);
    document.fonts.addEventListener("loadingdone", () => this.fit());
  }

  /**
   * A hint's reason takes the place of the news, and the strip grows until all of it shows.
   * @param {string} text
   */
  explain(text) {
    if (this.reason.textContent === text) return;
    this.reason.textContent = text;
    this.reason.hidden = !text;
    this.status.parentElement?.classList.toggle("explaining", Boolean(text));
  }

  /** Set the summary smaller until all of it shows. */
  fit() {
    if (this.summary.hidden) return;
    for (const [size, runOn] of FITS) {
      setStyle(this.summary, { "--fit": size });
      this.summary.classList.toggle("run-on", Boolean(runOn));
      if (this.words.offsetHeight <= this.summary.clientHeight) return;
    }
  }

  /** @param {{title: string, reasons: string[]} | null} told */
  summarise(told) {
    this.summary.hidden = !told;
    if (!told) return;
    const reasons = told.reasons.map((reason) => h("span", {}, `${reason} `));
    // A number stays on one line with what it counts.
    const title = told.title.replace(/(\d) (?=\S+$)/, "$1\u00a0");
    this.words.replaceChildren(h("h2", {}, title), h("p", {}, reasons));
    this.fit();
  }

  /**
   * Banners take the status line's place, which grows for them, so that they cover no tower and
   * no button.
   * @param {HTMLElement} board
   */
  makeRoomForBanners(board) {
    const stage = /** @type {HTMLElement} */ (board.closest(".stage"));
    const banners = /** @type {HTMLElement} */ (stage.querySelector(".banners"));
    const place = () => {
      const height = board.offsetHeight ? banners.offsetHeight : 0;
      setStyle(board, { "--banners": `${height}px` });
      board.classList.toggle("bannered", height > 0);
      const [strip, whole] = [this.status.getBoundingClientRect(), stage.getBoundingClientRect()];
      // On a phone's side the strip cannot grow, and a tall banner takes the pot's place too.
      board.classList.toggle("crowded-out", height > strip.height);
      banners.classList.toggle("in-strip", strip.width > 0);
      setStyle(banners, {
        "--strip-middle": `${whole.bottom - strip.bottom + strip.height / 2}px`,
        "--strip-height": `${strip.height}px`,
        "--strip-left": `${strip.left - whole.left}px`,
        "--strip-width": `${strip.width}px`,
      });
    };
    // Placing them changes their size, which an observer may not do while it is being told.
    const sizes = new ResizeObserver(() => requestAnimationFrame(place));
    for (const element of [board, banners, this.status]) sizes.observe(element);
  }
}
