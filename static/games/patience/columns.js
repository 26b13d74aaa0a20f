// What the rules of both patiences share. A card that the server has yet to show is null.
import { columnName } from "./words.js";

export const RANKS = "A23456789TJQK";
export const rankOf = (code) => RANKS.indexOf(code[0]) + 1;
export const suitUpTo = (suit, height) => [...RANKS.slice(0, height)].map((rank) => rank + suit);
export const backs = (count) => Array(count).fill(null);
export const isDealt = (view) => view.moves > 0 || view.columns[0].length > 0;

// How many cards at the top of a column follow one another.
export function runSize(cards, follows) {
  let size = cards.at(-1) ? 1 : 0;
  while (size && follows(cards.at(-size), cards.at(-size - 1))) size++;
  return size;
}

export function columnPiles(view, follows) {
  return view.columns.map((faces, at) => {
    const cards = [...(view.hidden?.[at] ?? backs(view.covered[at])), ...faces];
    return { id: String(at + 1), kind: "column", name: columnName(at + 1), cards, down: view.covered[at], free: cards.length - runSize(faces, follows) };
  });
}
