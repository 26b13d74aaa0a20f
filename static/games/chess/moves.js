// Chess moves as a board enters them. The server alone knows which are legal.
import { carried, changed, DIAGONAL, EMPTY, fileOf, pieceAt, rankOf, ray, STRAIGHT } from "../grid/squares.js";
import { seatOf } from "./pieces.js";

const LEAPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
const LINES = { r: STRAIGHT, b: DIAGONAL, q: [...STRAIGHT, ...DIAGONAL] };
const PROMOTIONS = [..."qnrb"];

export const kindAt = (board, square) => pieceAt(board, square).toLowerCase();
const isCastling = (board, [from, to]) => kindAt(board, from) === "k" && Math.abs(fileOf(from) - fileOf(to)) === 2;
const rookPath = (to) => (to[0] === "g" ? ["h", "f"] : ["a", "d"]).map((file) => file + to[1]);

function choice(board, path) {
  const promotes = kindAt(board, path[0]) === "p" && "18".includes(path[1][1]);
  return { path, moves: (promotes ? PROMOTIONS : [""]).map((kind) => path.join("") + kind) };
}

// Many players castle by putting the king on its rook.
export function choices({ board }, legal, [from]) {
  const targets = new Set(legal.filter((move) => move.startsWith(from)).map((move) => move.slice(2, 4)));
  const found = [...targets].map((to) => choice(board, [from, to]));
  const castlings = found.filter(({ path }) => isCastling(board, path));
  return [...found, ...castlings.map((castling) => ({ ...castling, square: rookPath(castling.path[1])[0] }))];
}

function reach({ board, fen }, from) {
  const [kind, seat] = [kindAt(board, from), seatOf(pieceAt(board, from))];
  const near = (directions) => directions.flatMap((direction) => ray(from, direction).slice(0, 1));
  if (kind === "n") return near(LEAPS);
  if (kind === "p") {
    const ahead = seat ? -1 : 1;
    return [...ray(from, [0, ahead]).slice(0, rankOf(from) === (seat ? 6 : 1) ? 2 : 1), ...near([[1, ahead], [-1, ahead]])];
  }
  if (kind !== "k") return LINES[kind].flatMap((direction) => ray(from, direction));
  const rights = [...fen.split(" ")[2]].filter((right) => right !== "-" && seatOf(right) === seat);
  return [...near(LINES.q), ...rights.map((right) => (right.toLowerCase() === "k" ? "g" : "c") + from[1])];
}

// A premove may go wherever the piece could on an empty board: the rival may yet clear the way.
export const guesses = (view, from) => reach(view, from).map((to) => choice(view.board, [from, to]));

export function after({ board, turn }, path, move) {
  const [from, to] = path;
  if (isCastling(board, path)) return carried(carried(board, path), rookPath(to));
  const enPassant = kindAt(board, from) === "p" && from[0] !== to[0] && pieceAt(board, to) === EMPTY;
  const promoted = turn ? move[4] : move[4]?.toUpperCase();
  return changed(carried(board, path, promoted), enPassant ? { [to[0] + from[1]]: EMPTY } : {});
}
