// Chance from a seed, as docs/fair-deals.md specifies it. The twin of games/engine/chance.py,
// with a hash library because plain HTTP has no crypto.subtle.
import { hmac, sha256 } from "../vendor/noble-hashes.js";

/** @type {(text: string) => Uint8Array} */
const bytes = (text) => new TextEncoder().encode(text);

/** @type {(seed: string) => string} */
export const commitmentOf = (seed) =>
  Array.from(sha256(bytes(seed)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Draws {
  /** @type {number[]} */
  #words = [];
  #block = 0;

  /**
   * @param {string} seed
   * @param {number} number Which of the game's outcomes of chance this is.
   * @param {string[]} entropy
   */
  constructor(seed, number = 0, entropy = []) {
    this.seed = seed;
    this.label = `${number}:${entropy.join(",")}`;
  }

  #word() {
    if (!this.#words.length) {
      const digest = hmac(sha256, bytes(this.seed), bytes(`${this.label}:${this.#block++}`));
      const reader = new DataView(digest.buffer, digest.byteOffset);
      this.#words = Array.from({ length: 8 }, (_, index) => reader.getUint32(4 * index));
    }
    return /** @type {number} */ (this.#words.shift());
  }

  /** @type {(bound: number) => number} */
  below(bound) {
    const limit = 2 ** 32 - (2 ** 32 % bound);
    for (;;) {
      const word = this.#word();
      if (word < limit) return word % bound;
    }
  }

  /** @type {(cards: string[]) => string[]} */
  shuffle(cards) {
    const order = cards.toSorted();
    for (let last = order.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [order[last], order[other]] = [order[other], order[last]];
    }
    return order;
  }

  /** @type {<T>(items: T[]) => T} */
  choice(items) {
    return items[this.below(items.length)];
  }

  /** @type {<T>(items: T[]) => T[]} */
  inAnyOrder(items) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}
