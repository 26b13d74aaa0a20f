// What the bell makes of the unread items.

/** @typedef {{id: number, read_at: string | null}} Unread */

/** @param {number} count */
export const badgeText = (count) => (count > 9 ? "9+" : String(count));

/**
 * The items that a player has read by having this page in view.
 * @param {Unread[]} unread
 * @param {string} path
 * @param {number[]} listed the items that the page itself shows
 */
export const readByOpening = (unread, path, listed) =>
  unread
    .filter(({ id, read_at }) => listed.includes(id) || read_at?.split(/[?#]/)[0] === path)
    .map(({ id }) => id);
