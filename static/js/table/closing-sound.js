// What a player hears when the result opens.

/**
 * @param {Pick<import("./frame.js").Frame, "places" | "seat" | "one_device">} frame
 * @param {{soundsVictory?: boolean}} board
 * @returns {"win" | "lose" | null}
 */
export function closingSound({ places, seat, one_device: shared }, board) {
  if (!places || seat === null) return null;
  const drawn = places.length > 1 && places.every((place) => place === 1);
  if (drawn) return null;
  // On one device the winner is always among those who listen.
  if (places[seat] !== 1 && !shared) return "lose";
  return board.soundsVictory ? null : "win";
}
