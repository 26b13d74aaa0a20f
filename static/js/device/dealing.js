// Dealing a game that was begun on the device. The server makes the same deal of the same seed.
import { commitmentOf } from "../fair/draws.js";
import { witness } from "../fair/witness.js";
import { randomText } from "./shelf.js";

/** @typedef {import("./shelf.js").Held} Held */

/** @type {(held: Held, rules: import("./match.js").Rules, stock: unknown) => Held} */
export function dealt(held, rules, stock) {
  const options = { ...rules.defaults, ...held.options };
  for (;;) {
    const seed = randomText(64, "0123456789abcdef");
    const deal = rules.dealOf(options, seed, stock);
    if (rules.suits && !rules.suits(options, deal)) continue;
    const promise = { commitment: commitmentOf(seed), picked: rules.isPicked(options) };
    witness({ id: held.id, status: "playing", seat: null, ...promise });
    return { ...held, options, deal, origin: { seed } };
  }
}
