// Playing cards in letters and in words. A card is its rank and suit, such as "TH".
import { gettext, pgettext } from "./i18n.js";

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} card */
export function rankLetter(card) {
  const letters = {
    T: "10",
    J: pgettext("card index", "J"),
    Q: pgettext("card index", "Q"),
    K: pgettext("card index", "K"),
    A: pgettext("card index", "A"),
  };
  return /** @type {Record<string, string>} */ (letters)[card[0]] ?? card[0];
}

/**
 * "К♠": for running text. The selector keeps phones from drawing the suit as an emoji.
 * @param {string} card
 */
export const cardText = (card) => `${rankLetter(card)}${SIGNS[card[1]]}\ufe0e`;

/**
 * "король пик": for screen readers.
 * @param {string} card
 */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const ranks = {
    T: "10",
    J: gettext("jack"),
    Q: gettext("queen"),
    K: gettext("king"),
    A: gettext("ace"),
  };
  /** @type {Record<string, string>} */
  const suits = {
    S: gettext("of spades"),
    H: gettext("of hearts"),
    D: gettext("of diamonds"),
    C: gettext("of clubs"),
  };
  return `${ranks[card[0]] ?? card[0]} ${suits[card[1]]}`;
}
