// A player's rating on their name plate.
import { h } from "../dom.js";
import { gettext } from "../i18n.js";

/** @typedef {{seat?: number, rating?: number | null, provisional?: boolean}} Rated */

/**
 * A rating that has not settled swings by hundreds, so its number is not shown.
 * @param {Rated} player
 */
export function ratingText({ rating, provisional }) {
  return typeof rating === "number" && !provisional ? String(rating) : "";
}

/**
 * Nothing, for a player who has no settled rating at this table.
 * @param {Rated} player
 * @param {{seat: number | null, seats: number}} frame
 */
export function ratingTags(player, frame) {
  const text = ratingText(player);
  const title = gettext("Rating");
  // On a phone, three rivals in a row have room for their names alone.
  const crowded = frame.seats > 3 && player.seat !== frame.seat;
  return text ? [h("span", { class: crowded ? "rating crowded" : "rating", title }, text)] : [];
}
