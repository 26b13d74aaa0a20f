// Kon in words: events, the round's summary, and tips for a first game.
import { cardText } from "../../js/cards.js";
import { gettext, ngettext } from "../../js/i18n.js";

const POINTS = { T: 10, J: 2, Q: 3, K: 4, A: 11 };
export const pointsOf = (card) => (card[0] === "-" ? -6 : (POINTS[card[0]] ?? Number(card[0])));
export const signed = (number) => String(number).replace("-", "−");
export const change = (before, after) => `${signed(before)}\u00a0→\u00a0${signed(after)}`;
export const chips = (n) => ngettext("%(n)s chip", "%(n)s chips", n);

export function describe(event, me, nameOf) {
  const mine = event.seat === me;
  const details = {
    name: nameOf(event.seat), target: nameOf(event.target), card: event.card && cardText(event.card),
    change: change(event.before, event.sum), sum: signed(event.sum),
  };
  const atMe = event.target === me;
  switch (event.type) {
    case "deal":
      return { heading: true, text: gettext("Round %(round)s. The ante is %(chips)s.", { round: event.round, chips: chips(event.ante) }) };
    case "flip":
      return mine ? gettext("You flip %(card)s: %(change)s.", details) : gettext("%(name)s flips %(card)s: %(change)s.", details);
    case "play":
      return mine ? gettext("You play %(card)s: %(change)s.", details) : gettext("%(name)s plays %(card)s: %(change)s.", details);
    case "throw":
      if (atMe) return gettext("%(name)s throws you %(card)s: %(change)s.", details);
      return mine ? gettext("You throw %(card)s. %(target)s: %(change)s.", details) : gettext("%(name)s throws %(card)s. %(target)s: %(change)s.", details);
    case "rollback":
      if (event.target === event.seat) return mine ? gettext("You roll back: %(change)s.", details) : gettext("%(name)s rolls back: %(change)s.", details);
      if (atMe) return gettext("%(name)s rolls you back: %(change)s.", details);
      return mine ? gettext("You roll back a rival. %(target)s: %(change)s.", details) : gettext("%(name)s rolls back a rival. %(target)s: %(change)s.", details);
    case "rescue":
      return gettext("A six saves the tower: %(change)s.", details);
    case "stop":
      return mine ? gettext("You stop on %(sum)s.", details) : gettext("%(name)s stops on %(sum)s.", details);
    case "draw":
      return mine && event.card ? gettext("You draw %(card)s.", details) : null;
    case "collapse":
      if (!event.chips) return gettext("Collapse!");
      return event.by === me ? gettext("Collapse! You take a chip.") : gettext("Collapse! %(name)s takes a chip.", { name: nameOf(event.by) });
    case "reshuffle":
      return gettext("The discard is shuffled into a new deck.");
    case "round": {
      const { title, reasons } = summarise(event, event.sums, me, nameOf);
      return { text: `${title}. ${reasons.join(" ")}`, aside: true };
    }
  }
}

export function summarise(summary, sums, me, nameOf) {
  const { winner, pot } = summary;
  if (winner === null) {
    return { title: gettext("Every tower fell"), reasons: [gettext("The pot, %(chips)s, stays for the next round.", { chips: chips(pot) })] };
  }
  const details = { name: nameOf(winner), chips: chips(pot), sum: signed(sums[winner]), bonus: chips(summary.bonus) };
  const alone = summary.statuses.filter((status) => status === "stopped").length === 1;
  const reasons = [{
    closest: alone ? gettext("The only tower left standing: %(sum)s.", details) : gettext("The highest tower standing: %(sum)s.", details),
    tie: gettext("A tie on %(sum)s goes to whoever moved earlier.", details),
    ochko: summary.bonus ? gettext("Exactly 21! That is %(bonus)s more from the rivals.", details) : gettext("Exactly 21!"),
    golden: gettext("Golden aces! Two aces win the round at once."),
  }[summary.reason]];
  const rivalsOut = summary.out.filter((seat) => seat !== me).map(nameOf);
  if (summary.out.includes(me)) reasons.push(gettext("You had no chips, and are out."));
  if (rivalsOut.length) reasons.push(gettext("Out of chips and of the game: %(names)s.", { names: rivalsOut.join(", ") }));
  return { title: winner === me ? gettext("The pot is yours: %(chips)s", details) : gettext("%(name)s takes the pot: %(chips)s", details), reasons };
}

// One sentence of teaching for the position, on the player's own turn.
export function tip(view, legal, selected, risk) {
  const sum = view.sums[view.seat];
  if (selected) return gettext("Choose a tower for it.");
  if (sum === 21) return gettext("21! Stop before somebody topples you.");
  const topples = legal.map((move) => move.split(" ")).find(([action, card, seat]) => action === "throw" && view.sums[seat] + pointsOf(card) > 21);
  if (topples) return gettext("Throw %(card)s to topple a rival.", { card: cardText(topples[1]) });
  const exact = view.hand.find((card) => sum + pointsOf(card) === 21);
  if (exact) return gettext("%(card)s from your hand makes exactly 21.", { card: cardText(exact) });
  if (!risk) return gettext("Get close to 21. A flip is safe so far.");
  if (sum >= 17) return gettext("Above 21 the tower falls. Time to stop?");
  return gettext("A flip is risky now. Try a card in hand.");
}

export function adviceText(move, view, nameOf) {
  const [action, card, seat] = move.split(" ");
  const details = { card: card && cardText(card), name: nameOf(Number(seat)) };
  if (action === "flip") return gettext("Hint: flip.");
  if (action === "stop") return gettext("Hint: stop.");
  if (action === "play") return gettext("Hint: play %(card)s.", details);
  if (action === "throw") return gettext("Hint: throw %(card)s on the tower of %(name)s.", details);
  return Number(seat) === view.seat ? gettext("Hint: roll your tower back.") : gettext("Hint: roll back the tower of %(name)s.", details);
}
