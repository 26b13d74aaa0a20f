// Kon in words: events, the round's summary, previews and hints.
import { cardName, cardText } from "../../js/card-names.js";
import { gettext, ngettext, pgettext } from "../../js/i18n.js";
import { faceOf, pointsOf, SIX, TARGET, tied } from "./rules.js";

/** @import {Preview, Summary, View} from "./rules.js" */
/** @typedef {(seat: number) => string} NameOf */
/** @typedef {{type: string} & Record<string, any>} KonEvent docs/games/kon.md lists the fields. */

/** @param {number} number */
export const signed = (number) => String(number).replace("-", "−");
/** @param {number} number */
export const plusOrMinus = (number) => (number > 0 ? `+${number}` : signed(number));
/** @type {(before: number, after: number) => string} */
export const change = (before, after) => `${signed(before)}\u00a0→\u00a0${signed(after)}`;
/** @param {number} n */
export const chips = (n) => ngettext("%(n)s chip", "%(n)s chips", n);

/** @type {(event: KonEvent, me: number | null, nameOf: NameOf, rounds?: number) => string | {text: string, heading?: boolean, aside?: boolean} | null} */
export function describe(event, me, nameOf, rounds = 0) {
  const mine = event.seat === me;
  const atMe = event.target === me;
  const name = (/** @type {number | undefined} */ seat) => (seat == null ? "" : nameOf(seat));
  const details = {
    name: name(event.seat),
    target: name(event.target),
    card: event.card && cardText(event.card),
    change: change(event.before, event.sum),
    sum: signed(event.sum),
  };
  switch (event.type) {
    case "deal": {
      const deal = { round: event.round, rounds, chips: chips(event.ante) };
      const text = rounds
        ? gettext("Round %(round)s of %(rounds)s. The ante is %(chips)s.", deal)
        : gettext("Round %(round)s. The ante is %(chips)s.", deal);
      return { text, heading: true };
    }
    case "flip":
      return mine
        ? gettext("You flip %(card)s: %(change)s.", details)
        : gettext("%(name)s flips %(card)s: %(change)s.", details);
    case "play":
      return mine
        ? gettext("You play %(card)s: %(change)s.", details)
        : gettext("%(name)s plays %(card)s: %(change)s.", details);
    case "throw":
      if (atMe) return gettext("%(name)s throws you %(card)s: %(change)s.", details);
      return mine
        ? gettext("You throw %(card)s. %(target)s: %(change)s.", details)
        : gettext("%(name)s throws %(card)s. %(target)s: %(change)s.", details);
    case "rollback":
      if (event.target === event.seat)
        return mine
          ? gettext("You roll back: %(change)s.", details)
          : gettext("%(name)s rolls back: %(change)s.", details);
      if (atMe) return gettext("%(name)s rolls you back: %(change)s.", details);
      return mine
        ? gettext("You roll back a rival. %(target)s: %(change)s.", details)
        : gettext("%(name)s rolls back a rival. %(target)s: %(change)s.", details);
    case "rescue":
      return gettext("A six saves the tower: %(change)s.", details);
    case "stop":
      return mine
        ? gettext("You stop on %(sum)s.", details)
        : gettext("%(name)s stops on %(sum)s.", details);
    case "draw":
      return mine && event.card ? gettext("You draw %(card)s.", details) : null;
    case "collapse":
      if (!event.chips) return gettext("Collapse!");
      return event.by === me
        ? gettext("Collapse! You take a chip.")
        : gettext("Collapse! %(name)s takes a chip.", { name: nameOf(event.by) });
    case "reshuffle":
      return gettext("The discard is shuffled into a new deck.");
    case "round": {
      const summary = /** @type {KonEvent & Summary} */ (event);
      const { title, reasons } = summarise(summary, event.sums, me, nameOf, event.round === rounds);
      const accounts = accountsInWords(summary, (seat) =>
        seat === me ? gettext("You") : nameOf(seat),
      );
      return { text: [`${title}.`, ...reasons, ...accounts].join(" "), aside: true };
    }
    default:
      return null;
  }
}

/**
 * Each cause that moved chips in the round, with what it gave or cost every seat.
 * @type {(summary: Summary) => {label: string, chips: number[]}[]}
 */
export function causesOf({ parts = {} }) {
  const labels = {
    ante: pgettext("chips", "ante"),
    topples: pgettext("chips", "topples"),
    pot: pgettext("chips", "pot"),
    bonus: pgettext("chips", "exactly 21"),
    forfeits: pgettext("chips", "on honour"),
  };
  return Object.entries(labels).flatMap(([cause, label]) =>
    parts[cause] ? [{ label, chips: parts[cause] }] : [],
  );
}

/** @type {(summary: Summary, nameOf: NameOf, seats?: number[]) => string[]} */
export function accountsInWords(summary, nameOf, seats = [...summary.gains.keys()]) {
  const causes = causesOf(summary);
  return seats.flatMap((seat) => {
    const gain = summary.gains[seat];
    const own = causes.filter((cause) => cause.chips[seat]);
    const listed = own.map((cause) => `${cause.label}\u00a0${plusOrMinus(cause.chips[seat])}`);
    return own.length ? [`${nameOf(seat)}:\u00a0${plusOrMinus(gain)} (${listed.join(", ")}).`] : [];
  });
}

/** @type {(summary: Summary, sums: number[], me: number | null, nameOf: NameOf, last?: boolean) => {title: string, reasons: string[]}} */
export function summarise(summary, sums, me, nameOf, last = false) {
  const { winner, pot, reason } = summary;
  if (winner === null) {
    const fate = last
      ? gettext("The pot, %(chips)s, goes to nobody.", { chips: chips(pot) })
      : gettext("The pot, %(chips)s, stays for the next round.", { chips: chips(pot) });
    return { title: gettext("Every tower fell"), reasons: [fate] };
  }
  const { parts } = summary;
  const carried = parts ? (parts.ante ?? []).reduce((left, paid) => left + paid, pot) : 0;
  const details = {
    name: nameOf(winner),
    chips: chips(pot),
    sum: signed(sums[winner]),
    bonus: chips(summary.bonus),
  };
  const alone = summary.statuses.filter((status) => status === "stopped").length === 1;
  const rivalsOut = summary.out.filter((seat) => seat !== me).map((seat) => nameOf(seat));
  const reasons = [
    reason === "closest" &&
      (alone
        ? gettext("The only tower left standing: %(sum)s.", details)
        : gettext("The highest tower standing: %(sum)s.", details)),
    reason === "golden" && gettext("Golden aces! Two aces win the round at once."),
    reason === "ochko" &&
      (summary.bonus && !parts
        ? gettext("Exactly 21! That is %(bonus)s more from the rivals.", details)
        : gettext("Exactly 21!")),
    tied(summary, sums).length > 0 &&
      gettext("A tie on %(sum)s goes to whoever is earlier in this round's order.", details),
    me !== null && summary.out.includes(me) && gettext("You played on your honour, and are out."),
    rivalsOut.length > 0 &&
      gettext("Out after a round on their honour: %(names)s.", { names: rivalsOut.join(", ") }),
    carried > 0 &&
      gettext("The pot holds %(chips)s from earlier rounds.", { chips: chips(carried) }),
    summary.forfeits > 0 &&
      !parts &&
      gettext("Those who go out leave the winner %(chips)s more.", {
        chips: chips(summary.forfeits),
      }),
  ].filter((line) => line !== false);
  return {
    title:
      winner === me
        ? gettext("The pot is yours: %(chips)s", details)
        : gettext("%(name)s takes the pot: %(chips)s", details),
    reasons,
  };
}

/**
 * A seat's part in the round. The summary still shows the tower that put a player out.
 * @type {(view: View, seat: number) => string}
 */
export const statusOf = (view, seat) => (view.summary?.statuses ?? view.status)[seat];

/**
 * The word over a tower's sum.
 * @type {(view: View, seat: number) => string}
 */
export function caption(view, seat) {
  const { summary } = view;
  if (statusOf(view, seat) === "collapsed") return gettext("collapse");
  if (!summary)
    return view.honour.includes(seat) && view.sums[seat] <= 10 ? gettext("on honour") : "";
  const won = summary.winner === seat;
  if (tied(summary, view.sums).includes(seat)) return won ? gettext("earlier") : gettext("later");
  if (won && summary.reason === "golden") return gettext("golden!");
  return won && summary.reason === "ochko" ? gettext("exactly!") : "";
}

/**
 * A tower for screen readers.
 * @type {(view: View, seat: number) => string}
 */
export function towerInWords(view, seat) {
  const status = statusOf(view, seat);
  if (status === "out") return gettext("out");
  const cards = view.towers[seat].map(
    (card) => `${cardName(faceOf(card))} (${signed(pointsOf(card))})`,
  );
  return [
    cards.length ? signed(view.sums[seat]) : gettext("an empty tower"),
    status === "stopped" && gettext("stop"),
    status === "collapsed" && gettext("collapse"),
    view.honour.includes(seat) && gettext("on their honour"),
    ...cards,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * What a preview's button says: its verb, the sum that it ends on, and what comes of that.
 * @param {Preview} preview
 */
export function offerWords({ action, sum, outcome }) {
  const verb =
    action === "play"
      ? gettext("Play")
      : action === "throw"
        ? gettext("Throw")
        : gettext("Roll back");
  const result = {
    stands: sum === TARGET ? gettext("exactly!") : "",
    golden: gettext("golden!"),
    rescued: gettext("rescue"),
    falls: gettext("collapse"),
    "may-fall": gettext("collapse?"),
  }[outcome];
  return { verb, result, after: outcome === "rescued" ? sum - SIX : sum };
}

/** @type {(move: string, view: View, nameOf: NameOf) => string} */
export function adviceText(move, view, nameOf) {
  const [action, card, seat] = move.split(" ");
  const details = { card: card && cardText(card), name: seat && nameOf(Number(seat)) };
  if (action === "flip") return gettext("Hint: flip.");
  if (action === "stop") return gettext("Hint: stop.");
  if (action === "play") return gettext("Hint: play %(card)s.", details);
  if (action === "throw") return gettext("Hint: throw %(card)s on the tower of %(name)s.", details);
  return Number(seat) === view.seat
    ? gettext("Hint: roll your tower back.")
    : gettext("Hint: roll back the tower of %(name)s.", details);
}
