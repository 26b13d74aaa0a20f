// What the table itself did, and how a game ended, in words.
import { gettext } from "../i18n.js";

export function describeTableEvent({ kind, seat }, nameOf, me) {
  const who = { name: nameOf(seat) };
  const ofMe = {
    resign: gettext("You resign."),
    leave: gettext("You have missed too many turns and leave the game."),
    flag: gettext("You run out of time."),
    timeout: gettext("You miss a turn."),
    standin: gettext("A bot is playing for you."),
    return: gettext("You are back."),
  };
  return (seat === me && ofMe[kind]) || {
    resign: gettext("%(name)s resigns.", who),
    leave: gettext("%(name)s has missed too many turns and leaves the game.", who),
    flag: gettext("%(name)s runs out of time.", who),
    timeout: gettext("%(name)s misses a turn.", who),
    standin: gettext("%(name)s is away, and a bot stands in.", who),
    return: gettext("%(name)s is back.", who),
    undo: gettext("The move is taken back."),
    draw: gettext("A draw is agreed."),
    flag_draw: gettext("Time ran out, but the rival has nothing left to win with."),
    close: gettext("No people are left in the game."),
    resume: gettext("The game is resumed."),
    abort: gettext("The game is aborted and does not count."),
  }[kind];
}

export function outcome(frame, nameOf) {
  const { places, seat } = frame;
  if (!places) return frame.seats === 1 ? gettext("The game is given up") : gettext("The game is aborted");
  const winners = places.flatMap((place, other) => (place === 1 ? [other] : []));
  if (winners.length === places.length && places.length > 1) return gettext("A draw");
  if (seat === null || frame.one_device || frame.replay) return gettext("%(name)s wins", { name: winners.map(nameOf).join(", ") });
  if (places[seat] === 1) return gettext("You win!");
  return places.length === 2 ? gettext("You lose") : gettext("Place %(place)s", { place: places[seat] });
}

export function whoseTurn(frame, nameOf) {
  if (frame.status === "waiting") return "";
  if (frame.status !== "playing") return outcome(frame, nameOf);
  if (frame.paused) return gettext("Paused until a player returns");
  if (!frame.turn.length) return gettext("Dealing…");
  if (frame.legal.length && !frame.one_device) return gettext("Your turn");
  return gettext("To move: %(name)s", { name: frame.turn.map(nameOf).join(", ") });
}
