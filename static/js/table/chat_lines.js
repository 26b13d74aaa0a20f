// What a chat frame changes among the lines that a page shows.

/** @typedef {{id: number, name: string}} Line */

/**
 * A known line is drawn again only if its author's name has changed.
 * @param {Map<number, Line>} shown
 * @param {Line[]} lines
 * @param {number[]} hidden
 * @returns {{fresh: Line[], drawn: Line[], removed: number[]}}
 */
export function changesTo(shown, lines, hidden) {
  const drawn = lines.filter((line) => shown.get(line.id)?.name !== line.name);
  return {
    fresh: drawn.filter((line) => !shown.has(line.id)),
    drawn,
    removed: [...hidden, ...drawn.map((line) => line.id)].filter((id) => shown.has(id)),
  };
}
