// The cells, rows, columns and boxes. Cells count from 0, by rows.
export const CELLS = [...Array(81).keys()];
export const DIGITS = [..."123456789"];
export const EMPTY = ".";

export const numbersOf = (cell) => ({ row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1, box: 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3) + 1 });
export const unitCells = ({ kind, number }) => CELLS.filter((cell) => numbersOf(cell)[kind] === number);
export const unitsOf = (cell) => Object.entries(numbersOf(cell)).map(([kind, number]) => unitCells({ kind, number }));
export const PEERS = CELLS.map((cell) => [...new Set(unitsOf(cell).flat())].filter((other) => other !== cell));

export const address = (cell) => `${numbersOf(cell).row} ${numbersOf(cell).column}`;
export const candidates = (grid, cell) => (grid[cell] === EMPTY ? DIGITS.filter((digit) => PEERS[cell].every((peer) => grid[peer] !== digit)) : []);
