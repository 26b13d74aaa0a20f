// What the squares show besides pieces, and the same in words for screen readers.
import { gettext } from "../../js/i18n.js";
import { EMPTY, pieceAt, SQUARES } from "./squares.js";

function targetKind(choice, letter) {
  if (!choice) return null;
  if (choice.far) return "far";
  return letter === EMPTY ? "near" : "occupied";
}

export function markSquares(surface, rules, entry, board) {
  const { view } = entry.frame;
  const choices = entry.choices();
  const special = rules.marks(view, entry.path, entry.isMyTurn);
  const last = view.last?.path ?? [];
  for (const [square, cell] of surface.cells) {
    const letter = pieceAt(board, square);
    const marks = special.filter(({ squares }) => squares.includes(square));
    const planned = entry.premove?.path.includes(square);
    const target = targetKind(choices.get(square), letter);
    cell.className = [
      (square === last[0] || square === last.at(-1)) && "last", planned && "premove", entry.owns(square) && "movable", ...marks.map(({ kind }) => kind),
    ].filter(Boolean).join(" ");
    if (target) cell.dataset.target = target;
    else delete cell.dataset.target;
    cell.setAttribute("aria-selected", square === entry.head);
    cell.setAttribute("aria-label", [
      square, letter !== EMPTY && rules.nameOf(letter), ...marks.map(({ words }) => words),
      target && gettext("possible move"), planned && gettext("premove"),
    ].filter(Boolean).join(", "));
    surface.pieces.get(square)?.classList.toggle("struck", marks.some(({ kind }) => kind === "struck"));
  }
}

export function positionInWords(rules, board) {
  const letters = [...new Set(board)].filter((letter) => letter !== EMPTY).sort((one, other) => rules.seatOf(one) - rules.seatOf(other));
  return letters.map((letter) => `${rules.nameOf(letter)}: ${SQUARES.filter((square) => pieceAt(board, square) === letter).join(", ")}.`).join(" ");
}
