// Ugolki on the shared grid.
import { gettext, ngettext } from "../../js/i18n.js";
import { disc } from "../duel/surround.js";
import { GridBoard } from "../grid/board.js";
import { fileOf, pieceAt, rankOf, SQUARES } from "../grid/squares.js";
import { after, choices, guesses, spell } from "./moves.js";

const HOMES = [
  SQUARES.filter((square) => fileOf(square) < 3 && rankOf(square) < 3),
  SQUARES.filter((square) => fileOf(square) > 4 && rankOf(square) > 4),
];
const WARNING_MOVES = 15;

const seatOf = (letter) => "wb".indexOf(letter);
const written = (move) => (move === "pass" ? gettext("pass") : move);
const movesLeft = (view, limit) => Math.max(1, limit - Math.floor(view.moves.length / 2));
const mustLeave = (view) => view.at_home[view.turn] > 0 && movesLeft(view, view.limits.leave_home) <= WARNING_MOVES;

function marks(view, path, isMyTurn) {
  const late = isMyTurn && mustLeave(view) && path.length < 2 ? HOMES[view.turn].filter((square) => seatOf(pieceAt(view.board, square)) === view.turn) : [];
  return [
    { kind: "home", squares: HOMES[0], words: gettext("White's corner") },
    { kind: "home", squares: HOMES[1], words: gettext("Black's corner") },
    { kind: "late", squares: late, words: gettext("must leave") },
  ];
}

function advice(view, path) {
  const { leave_home: leaveHome, last_move: lastMove } = view.limits;
  if (path.length > 1) return gettext("Jump on, or press “Done”");
  if (view.arrived[0] === HOMES[1].length) return gettext("Fill the corner now to draw");
  if (mustLeave(view)) return ngettext("%(n)s move left to clear your corner", "%(n)s moves left to clear your corner", movesLeft(view, leaveHome));
  const left = movesLeft(view, lastMove);
  return left <= WARNING_MOVES && ngettext("%(n)s move to the end", "%(n)s moves to the end", left);
}

// By reason: White wins, Black wins, a draw.
const ending = ({ reason, winner }) => ({
  filled: [gettext("White has filled the corner first."), gettext("Black has filled the corner first."), gettext("Both filled the corners on the same move.")],
  stayed_home: [gettext("Black has a piece in its own corner after move 40."), gettext("White has a piece in its own corner after move 40."), gettext("Both have pieces in their own corners after move 40.")],
  count: [gettext("After 80 moves White has brought more pieces over."), gettext("After 80 moves Black has brought more pieces over."), gettext("After 80 moves both have brought as many pieces over.")],
})[reason][winner ?? 2];

const rules = {
  name: "ugolki", stopsAnywhere: true, seatOf, choices, guesses, spell, during: after, after, ending, marks, advice, written,
  draw: (letter) => disc(seatOf(letter)),
  nameOf: (letter) => (seatOf(letter) ? gettext("black piece") : gettext("white piece")),
  told: ({ notation }) => written(notation),
  details: ({ arrived }, seat) => [gettext("arrived: %(count)s of 9", { count: arrived[seat] })],
};

export const createBoard = (root, host) => new GridBoard(root, host, rules);
