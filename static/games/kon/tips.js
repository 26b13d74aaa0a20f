// What the table tells a player about their own turn.
import { gettext } from "../../js/i18n.js";
import { flipRisk, needed, rivals, toppleRisk } from "./rules.js";
import { signed } from "./words.js";

/** @import {Preview, View} from "./rules.js" */

/**
 * What is special about this round, if anything.
 * @param {View} view
 */
export function roundText({ options, round, honour, seat }) {
  if (round === options.rounds) return gettext("It is the last round: most chips win.");
  if (!honour.includes(seat)) return "";
  return options.rounds
    ? gettext("You are on your honour: you pay no ante.")
    : gettext("You are on your honour: if a rival wins this round, you are out.");
}

/**
 * The chance of being toppled with the chosen card on one's own tower, if there is any.
 * @type {(view: View, offers: Preview[]) => string}
 */
export function exposureText(view, offers) {
  const own = offers.find(({ action, outcome }) => action === "play" && outcome === "stands");
  const risk = own && toppleRisk(view, own.move);
  if (!risk) return "";
  return gettext("On %(sum)s the chance of being toppled is %(risk)s%.", { sum: own.sum, risk });
}

/**
 * What to do with the card that has been chosen.
 * @param {Preview[]} offers
 */
export function aimText(offers) {
  if (offers.some(({ action }) => action === "rollback"))
    return gettext("A tower’s top adds 6, and its foot takes 6 off.");
  return offers.length > 1
    ? gettext("Tap your tower or a rival's.")
    : gettext("Tap your tower to play it.");
}

/**
 * What stopping now would come to, for its button.
 * @param {View} view
 */
export function stopText(view) {
  const details = { sum: signed(view.sums[view.seat]) };
  if (view.sums[view.seat] < needed(view)) {
    return view.honour.includes(view.seat) && !view.options.rounds
      ? gettext("on %(sum)s: you are out", details)
      : gettext("on %(sum)s: too low", details);
  }
  return rivals(view, "playing").length
    ? gettext("on %(sum)s", details)
    : gettext("on %(sum)s: you win", details);
}

/**
 * What a flip risks, for its button.
 * @param {View} view
 */
export function flipText(view) {
  const [risk, toppled] = [flipRisk(view), toppleRisk(view, "flip")];
  const collapse = gettext("collapse %(risk)s%", { risk });
  if (toppled) return `${collapse}\n${gettext("toppled %(risk)s%", { risk: toppled })}`;
  return risk ? collapse : gettext("no risk");
}
