// Chess on the shared grid.
import { h } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { GridBoard } from "../grid/board.js";
import { carried, EMPTY } from "../grid/squares.js";
import { after, choices, guesses } from "./moves.js";
import { chessman, seatOf, woods } from "./pieces.js";
import { ending, kindName, nameOf, told } from "./words.js";

const WORTH = { q: 9, r: 5, b: 3, n: 3, p: 1, k: 0 };
const worthOf = (letter) => WORTH[letter.toLowerCase()];

// Figurines read the same in every language.
function written(move) {
  return move.split(/([KQRBN])/).map((part, index) => (index % 2 ? h("span", { class: "figurine", role: "img", "aria-label": kindName(part) }, chessman(part)) : part));
}

function details({ board, taken }, seat) {
  const lead = [...board].filter((letter) => letter !== EMPTY).reduce((sum, letter) => sum + (seatOf(letter) === seat ? 1 : -1) * worthOf(letter), 0);
  const spoils = [...taken[seat]].sort((one, other) => worthOf(other) - worthOf(one) || one.localeCompare(other));
  const label = gettext("Captured: %(pieces)s", { pieces: spoils.map(kindName).join(", ") });
  return [spoils.length ? h("span", { class: "spoils", role: "img", "aria-label": label }, spoils.map(chessman)) : "", lead > 0 ? `+${lead}` : ""];
}

function choose({ seat }, { moves }) {
  const options = moves.map((move) => ({ move, letter: seat ? move[4] : move[4].toUpperCase(), label: kindName(move[4]) }));
  return { question: gettext("Promote the pawn"), options };
}

const rules = {
  name: "chess", draw: chessman, seatOf, nameOf, choices, guesses, choose, after, told, ending, written, details,
  spell: (view, path) => path.join(""),
  during: ({ board }, path) => carried(board, path),
  marks: ({ check }) => [{ kind: "check", squares: [check], words: gettext("check") }],
  advice: ({ check }) => check && gettext("Check!"),
};

export function createBoard(root, host) {
  root.append(woods());
  return new GridBoard(root, host, rules);
}
