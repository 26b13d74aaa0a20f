// Chess in words.
import { gettext } from "../../js/i18n.js";

export const kindName = (letter) => ({
  k: gettext("king"), q: gettext("queen"), r: gettext("rook"),
  b: gettext("bishop"), n: gettext("knight"), p: gettext("pawn"),
})[letter.toLowerCase()];

export const nameOf = (letter) => ({
  K: gettext("white king"), Q: gettext("white queen"), R: gettext("white rook"),
  B: gettext("white bishop"), N: gettext("white knight"), P: gettext("white pawn"),
  k: gettext("black king"), q: gettext("black queen"), r: gettext("black rook"),
  b: gettext("black bishop"), n: gettext("black knight"), p: gettext("black pawn"),
})[letter];

const capture = (letter) => ({
  q: gettext("takes the queen"), r: gettext("takes a rook"), b: gettext("takes a bishop"),
  n: gettext("takes a knight"), p: gettext("takes a pawn"),
})[letter.toLowerCase()];

export function told({ piece, path, captured, promoted, rook, check, notation }) {
  const castling = path[1][0] === "g" ? gettext("castles short") : gettext("castles long");
  return [
    rook ? castling : `${kindName(piece)} ${path.join("–")}`,
    captured.length && capture(captured[0].piece),
    promoted && gettext("becomes a %(piece)s", { piece: kindName(promoted) }),
    check && !notation.endsWith("#") && gettext("check"),
  ].filter(Boolean).join(", ");
}

export const ending = ({ reason }) => ({
  checkmate: gettext("Checkmate."),
  stalemate: gettext("Stalemate: no move, and no check."),
  material: gettext("Neither side has the pieces to mate."),
  repetition: gettext("The same position has come up too often."),
  no_progress: gettext("Too many moves without a capture or a pawn move."),
})[reason];
