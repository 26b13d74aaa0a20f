// Draughts moves as a board enters them: hop by hop, among the paths that the server lists.
import { between, carried, changed, DIAGONAL, EMPTY, pieceAt, ray } from "../grid/squares.js";

export const seatOf = (letter) => "wb".indexOf(letter.toLowerCase());
export const isKing = (letter) => letter === letter.toUpperCase();

// The rival pieces that a path jumps.
export function struck({ board }, path) {
  const passed = path.slice(1).flatMap((to, hop) => between(path[hop], to));
  return passed.filter((square) => seatOf(pieceAt(board, square)) === 1 - seatOf(pieceAt(board, path[0])));
}

export const pathsFrom = (legal, path) => legal.map((move) => ({ path: move.split(/[-:]/), moves: [move] })).filter((whole) => path.every((square, hop) => whole.path[hop] === square));

// Every next hop, and as a shortcut the end of a capture that only one path leads to.
export function choices(view, legal, path) {
  const wholes = pathsFrom(legal, path);
  const next = wholes.map((whole) => (whole.path.length === path.length + 1 ? whole : { path: whole.path.slice(0, path.length + 1), moves: [], goesOn: true }));
  const endsAt = (square) => (choice) => choice.path.at(-1) === square;
  const far = wholes.filter(({ path: whole }) => !path.includes(whole.at(-1)) && !next.some(endsAt(whole.at(-1))) && wholes.filter(endsAt(whole.at(-1))).length === 1);
  return [...next, ...far.map((whole) => ({ ...whole, far: true }))];
}

// A premove is a step or a first hop, whatever stands in the way now.
export function guesses({ board }, from) {
  const letter = pieceAt(board, from);
  const reach = (direction) => (isKing(letter) ? ray(from, direction) : ray(from, direction).slice(direction[1] === (seatOf(letter) ? -1 : 1) ? 0 : 1, 2));
  return DIAGONAL.flatMap(reach).map((to) => ({ path: [from, to], moves: [] }));
}

export const spell = (view, path) => path.join(path.length > 2 || struck(view, path).length ? ":" : "-");

export function during({ board }, path) {
  const letter = pieceAt(board, path[0]);
  return carried(board, path, path.some((square) => square[1] === "81"[seatOf(letter)]) ? letter.toUpperCase() : letter);
}

export const after = (view, path) => changed(during(view, path), Object.fromEntries(struck(view, path).map((square) => [square, EMPTY])));
