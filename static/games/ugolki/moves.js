// Where a piece can go. The server lists one path for each end, but a player may take any.
import { carried, changed, EMPTY, pieceAt, ray, STRAIGHT } from "../grid/squares.js";

export const spell = (view, path) => path.join("-");
export const after = ({ board }, path) => carried(board, path);

function hops(board, path) {
  const lines = STRAIGHT.map((direction) => ray(path.at(-1), direction));
  return lines.filter(([over, to]) => to && pieceAt(board, over) !== EMPTY && pieceAt(board, to) === EMPTY && !path.includes(to)).map(([, to]) => [...path, to]);
}

// Steps, next hops, and the shortest way on to every farther landing.
export function choices(view, legal, path) {
  const board = changed(view.board, { [path[0]]: EMPTY });
  const choice = (whole, more) => ({ path: whole, moves: [spell(view, whole)], ...more });
  const steps = path.length > 1 ? [] : STRAIGHT.map((direction) => ray(path[0], direction)[0]).filter((to) => to && pieceAt(board, to) === EMPTY);
  const chains = hops(board, path);
  for (const chain of chains) chains.push(...hops(board, chain).filter((longer) => !chains.some((known) => known.at(-1) === longer.at(-1))));
  return [
    ...steps.map((to) => choice([path[0], to])),
    ...chains.map((chain) => choice(chain, chain.length > path.length + 1 ? { far: true } : { goesOn: hops(board, chain).length > 0 })),
  ];
}

export const guesses = (view, from) => choices(view, [], [from]).map((choice) => ({ ...choice, goesOn: false }));
