// Sudoku's moves and its view. The twin of games/rules/sudoku/turns.py.
import { Refusal } from "../../js/device/refusal.js";
import { gettext } from "../../js/i18n.js";
import { address, CELLS, DIGITS, EMPTY, PEERS } from "./rules.js";

/** @typedef {import("../../js/device/match.js").GameEvent} GameEvent */
/** @typedef {{level: string}} Options */
/** @typedef {{options: Options, puzzle: string, grid: string, notes: string[], moves: number}} State */

/** @type {(options: Options, puzzle: string) => State} */
export function start(options, puzzle) {
  return { options, puzzle, grid: puzzle, notes: CELLS.map(() => ""), moves: 0 };
}

/** @type {(grid: string) => number[]} */
const conflictsOf = (grid) =>
  CELLS.filter(
    (cell) => grid[cell] !== EMPTY && PEERS[cell].some((peer) => grid[peer] === grid[cell]),
  );

/** @type {(state: State) => boolean} */
export const isWon = ({ grid }) => !grid.includes(EMPTY) && !conflictsOf(grid).length;

/** @param {State} state */
export function view(state) {
  return { ...state, seat: 0, conflicts: conflictsOf(state.grid), won: isWon(state) };
}

/** @type {(state: State) => string[]} */
export function legal({ puzzle, grid, notes }) {
  const noting = [];
  const writing = [];
  for (const cell of CELLS.filter((each) => puzzle[each] === EMPTY)) {
    const [mark, where] = [grid[cell], address(cell)];
    for (const digit of DIGITS) if (digit !== mark) writing.push(`set ${where} ${digit}`);
    if (mark !== EMPTY || notes[cell]) writing.push(`clear ${where}`);
    if (mark === EMPTY) for (const digit of DIGITS) noting.push(`note ${where} ${digit}`);
  }
  return [...noting, ...writing];
}

/** @type {(state: State, move: string) => GameEvent[]} */
export function play(state, move) {
  const [verb, ...numbers] = move.trim().split(/\s+/);
  if (numbers.length !== { set: 3, note: 3, clear: 2 }[verb]) {
    throw new Refusal(
      gettext("A move in Sudoku looks like “set 1 2 9”, “note 1 2 9” or “clear 1 2”."),
    );
  }
  const cell = 9 * (Number(checked(numbers[0])) - 1) + Number(checked(numbers[1])) - 1;
  if (state.puzzle[cell] !== EMPTY) throw new Refusal(gettext("A given digit cannot be changed."));
  if (verb === "note") return [note(state, cell, checked(numbers[2]))];
  const event = verb === "set" ? set(state, cell, checked(numbers[2])) : clear(state, cell);
  state.moves++;
  return [event];
}

/**
 * The view after a move, for the game of the day, which the server plays. Null if it is illegal.
 * @type {(before: State, move: string) => State | null}
 */
export function predict(before, move) {
  const state = structuredClone(before);
  try {
    play(state, move);
  } catch {
    return null;
  }
  return view(state);
}

/** @type {(number: string) => string} */
function checked(number) {
  if (DIGITS.includes(number)) return number;
  throw new Refusal(gettext("Rows, columns and digits go from 1 to 9."));
}

/** @type {(state: State, cell: number, mark: string) => void} */
function write(state, cell, mark) {
  state.grid = state.grid.slice(0, cell) + mark + state.grid.slice(cell + 1);
  state.notes[cell] = "";
}

/** @type {(state: State, cell: number, digit: string) => GameEvent} */
function set(state, cell, digit) {
  if (state.grid[cell] === digit) throw new Refusal(gettext("The cell already holds that digit."));
  write(state, cell, digit);
  const { notes } = state;
  const unnoted = PEERS[cell].filter((peer) => notes[peer].includes(digit)).sort((a, b) => a - b);
  for (const peer of unnoted) notes[peer] = notes[peer].replace(digit, "");
  return { type: "set", cell, digit: Number(digit), unnoted };
}

/** @type {(state: State, cell: number, digit: string) => GameEvent} */
function note({ grid, notes }, cell, digit) {
  if (grid[cell] !== EMPTY) throw new Refusal(gettext("Notes go only in an empty cell."));
  const on = !notes[cell].includes(digit);
  notes[cell] = DIGITS.filter((one) => (one === digit ? on : notes[cell].includes(one))).join("");
  return { type: "note", cell, digit: Number(digit), on };
}

/** @type {(state: State, cell: number) => GameEvent} */
function clear(state, cell) {
  if (state.grid[cell] === EMPTY && !state.notes[cell]) {
    throw new Refusal(gettext("There is nothing to erase in that cell."));
  }
  write(state, cell, EMPTY);
  return { type: "clear", cell };
}
