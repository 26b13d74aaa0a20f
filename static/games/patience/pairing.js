// Which sprite shows which card of a new position.

/** @typedef {{pile: {id: string | null}, index: number, code?: string | null}} Lying */

/** @param {Lying} card */
const where = ({ pile, index }) => `${pile.id} ${index}`;

/**
 * First go the cards that stayed, then those that moved face up, then those that turned over
 * where they lay, and last those that went to or from the stock. A likeness of null fits nothing.
 * @type {((card: Lying) => string | null)[]}
 */
const LIKENESSES = [
  (card) => `${where(card)} ${card.code}`,
  (card) => card.code ?? null,
  where,
  () => "any",
];

/**
 * The sprite for each place. Among sprites that are alike, the topmost goes first.
 * @template {Lying} Sprite
 * @param {Sprite[]} sprites
 * @param {Lying[]} places
 */
export function pair(sprites, places) {
  const free = new Set(sprites.toSorted((a, b) => b.index - a.index));
  /** @type {Sprite[]} */
  const paired = [];
  for (const likeness of LIKENESSES) {
    /** @type {Map<string | null, Sprite[]>} */
    const alike = new Map();
    for (const sprite of free) {
      const key = likeness(sprite);
      if (!alike.get(key)?.push(sprite) && key !== null) alike.set(key, [sprite]);
    }
    places.forEach((place, at) => {
      const sprite = paired[at] ? null : alike.get(likeness(place))?.shift();
      if (!sprite) return;
      paired[at] = sprite;
      free.delete(sprite);
    });
  }
  return paired;
}
