// Squares are named a1…h8. A board is 64 letters in that order, with "." for an empty square.
export const EMPTY = ".";
export const SQUARES = [..."12345678"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
export const STRAIGHT = [[0, 1], [1, 0], [0, -1], [-1, 0]];
export const DIAGONAL = [[1, 1], [1, -1], [-1, -1], [-1, 1]];

export const fileOf = (square) => square.charCodeAt(0) - 97;
export const rankOf = (square) => square[1] - 1;
export const pieceAt = (board, square) => board[8 * rankOf(square) + fileOf(square)];
export const distance = (one, other) => Math.hypot(fileOf(one) - fileOf(other), rankOf(one) - rankOf(other));

// The squares in one direction, up to the edge.
export function ray(square, [right, up]) {
  const [file, rank] = [fileOf(square) + right, rankOf(square) + up];
  if (Math.min(file, rank) < 0 || Math.max(file, rank) > 7) return [];
  const next = SQUARES[8 * rank + file];
  return [next, ...ray(next, [right, up])];
}

export function between(from, to) {
  const line = ray(from, [Math.sign(fileOf(to) - fileOf(from)), Math.sign(rankOf(to) - rankOf(from))]);
  return line.slice(0, Math.max(0, line.indexOf(to)));
}

// `changes` gives the new letters by square.
export const changed = (board, changes) => SQUARES.map((square, index) => changes[square] ?? board[index]).join("");
export const carried = (board, path, letter = pieceAt(board, path[0])) => changed(board, { [path[0]]: EMPTY, [path.at(-1)]: letter });
