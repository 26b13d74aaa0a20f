// As much of Sudoku as the board needs to answer at once. Cells count from 0, by rows.
export const CELLS = [...Array(81).keys()];
export const DIGITS = [..."123456789"];
export const EMPTY = ".";

export const numbersOf = (cell) => ({ row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1, box: 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3) + 1 });
export const unitCells = ({ kind, number }) => CELLS.filter((cell) => numbersOf(cell)[kind] === number);
export const unitsOf = (cell) => Object.entries(numbersOf(cell)).map(([kind, number]) => unitCells({ kind, number }));
export const PEERS = CELLS.map((cell) => [...new Set(unitsOf(cell).flat())].filter((other) => other !== cell));

export const address = (cell) => `${numbersOf(cell).row} ${numbersOf(cell).column}`;
export const candidates = (grid, cell) => (grid[cell] === EMPTY ? DIGITS.filter((digit) => PEERS[cell].every((peer) => grid[peer] !== digit)) : []);

function withNote(view, cell, digit) {
  const noted = DIGITS.filter((other) => view.notes[cell].includes(other) !== (other === digit));
  return { ...view, notes: view.notes.with(cell, noted.join("")) };
}

export function predict(view, move) {
  const [verb, row, column, digit = EMPTY] = move.split(" ");
  const cell = 9 * (row - 1) + (column - 1);
  if (view.puzzle[cell] !== EMPTY) return null;
  if (verb === "note") return view.grid[cell] === EMPTY ? withNote(view, cell, digit) : null;
  const grid = [...view.grid].with(cell, digit).join("");
  const notes = view.notes.map((noted, other) => (PEERS[cell].includes(other) ? noted.replace(digit, "") : noted)).with(cell, "");
  const conflicts = CELLS.filter((one) => grid[one] !== EMPTY && PEERS[one].some((peer) => grid[peer] === grid[one]));
  return { ...view, grid, notes, conflicts, moves: view.moves + 1, won: !grid.includes(EMPTY) && !conflicts.length };
}
