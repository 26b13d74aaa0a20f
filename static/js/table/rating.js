// A player's rating on their name plate.
import { h } from "../dom.js";
import { gettext } from "../i18n.js";

/** @typedef {{seat?: number, rating?: number | null, provisional?: boolean}} Rated */

/** @param {Rated} player */
export function ratingText({ rating, provisional }) {
  return typeof rating === "number" ? `${rating}${provisional ? "?" : ""}` : "";
}

/**
 * Nothing, for a player who has no rating at this table.
 * @param {Rated} player
 * @param {{seat: number | null, seats: number}} frame
 */
export function ratingTags(player, frame) {
  const text = ratingText(player);
  const title = player.provisional ? gettext("Provisional rating") : gettext("Rating");
  // On a phone, three rivals in a row have room for their names alone.
  const crowded = frame.seats > 3 && player.seat !== frame.seat;
  return text ? [h("span", { class: crowded ? "rating crowded" : "rating", title }, text)] : [];
}
