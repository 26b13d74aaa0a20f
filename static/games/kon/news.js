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
/** How to show the chips, each down to a size of type. The list of moves always has them all. */
const ACCOUNTS = { table: 0.76, words: 0.76, none: 0 };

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
   * A remark under the prompt. A hint's reason is `long`: it takes the place of the news, and the
   * strip grows until all of it shows.
   * @type {(text: string, long: boolean) => void}
   */
  explain(text, long) {
    this.status.parentElement?.classList.toggle("explaining", long && Boolean(text));
    if (this.reason.textContent === text) return;
    this.reason.textContent = text;
    this.reason.hidden = !text;
  }

  /** Set the summary smaller until all of it shows. */
  fit() {
    if (this.summary.hidden) return;
    for (const [form, smallest] of Object.entries(ACCOUNTS)) {
      this.summary.dataset.accounts = form;
      for (const [size, runOn] of FITS) {
        if (Number(size) < smallest) break;
        setStyle(this.summary, { "--fit": size });
        this.summary.classList.toggle("run-on", Boolean(runOn));
        const { offsetHeight, scrollWidth } = this.words;
        if (offsetHeight <= this.summary.clientHeight && scrollWidth <= this.summary.clientWidth)
          return;
      }
    }
  }

  /** @type {(told: {title: string, reasons: string[]} | null, accounts: HTMLElement[]) => void} */
  summarise(told, accounts) {
    this.summary.hidden = !told;
    if (!told) return;
    const reasons = told.reasons.map((reason) => h("span", {}, `${reason} `));
    // A number stays on one line with what it counts.
    const title = told.title.replace(/(\d) (?=\S+$)/, "$1\u00a0");
    this.words.replaceChildren(h("h2", {}, title), h("p", {}, reasons), ...accounts);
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
