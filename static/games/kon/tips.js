// What the table tells a player about their own turn.
import { cardText } from "../../js/card-names.js";
import { gettext } from "../../js/i18n.js";
import { flipRisk, needed, previews, rivals, TARGET } from "./rules.js";
import { signed } from "./words.js";

/** @import {Preview, View} from "./rules.js" */

/**
 * One sentence of teaching for a first game, with the move that it suggests, if any.
 * @type {(view: View, legal: string[]) => {text: string, move?: string}}
 */
export function tip(view, legal) {
  const sum = view.sums[view.seat];
  const need = needed(view);
  const playing = rivals(view, "playing");
  const all = previews(view, legal);
  const own = all.filter(({ action }) => action === "play");
  const [best] = own.filter(({ outcome }) => outcome === "stands").sort((a, b) => b.sum - a.sum);
  const about = (/** @type {Preview} */ one) => ({
    card: cardText(one.card),
    sum: signed(one.sum),
  });

  const golden = own.find(({ outcome }) => outcome === "golden");
  if (golden) return { move: golden.move, text: gettext("A second ace wins the round at once.") };
  if (sum === TARGET && sum >= need)
    return { move: "stop", text: gettext("21! Stop before somebody topples you.") };
  const topple = all.find(({ action, outcome }) => action === "throw" && outcome === "falls");
  if (topple)
    return { move: topple.move, text: gettext("Throw %(card)s to topple a rival.", about(topple)) };
  if (need > TARGET) return { text: gettext("A rival has stopped on 21, and wins a tie.") };
  if (best?.sum === TARGET)
    return {
      move: best.move,
      text: gettext("%(card)s from your hand makes exactly 21.", about(best)),
    };
  if (sum >= need && !playing.length)
    return { move: "stop", text: gettext("Stop, and the pot is yours.") };
  if (sum < need && best?.sum >= need && (!playing.length || flipRisk(view))) {
    return {
      move: best.move,
      text: gettext("%(card)s makes %(sum)s and takes the lead.", about(best)),
    };
  }
  if (legal.includes("flip") && !flipRisk(view) && sum <= 15)
    return { move: "flip", text: gettext("Get close to 21. A flip is safe so far.") };
  if (sum < need)
    return { text: gettext("Stopping now loses: you need %(sum)s.", { sum: signed(need) }) };
  if (sum >= 17 && sum >= needed(view, playing))
    return { move: "stop", text: gettext("Above 21 the tower falls. Time to stop?") };
  if (best)
    return {
      move: best.move,
      text: gettext("%(card)s from your hand safely makes %(sum)s.", about(best)),
    };
  return { text: gettext("Above 21 the tower falls. Weigh the risk.") };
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
    return view.honour.includes(view.seat)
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
  const risk = flipRisk(view);
  return risk ? gettext("risk %(risk)s%", { risk }) : gettext("no risk");
}
