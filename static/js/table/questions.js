// What the table has to tell or ask its viewer now, apart from the game itself.
import { gettext, ngettext } from "../i18n.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./frame.js").Answer} Answer */
/** @typedef {import("./frame.js").NameOf} NameOf */
/** @typedef {{text: string, answers: Answer[], seconds?: number | null}} Question */

/**
 * @param {Frame} frame Without the actions that the board has its own buttons for.
 * @param {NameOf} nameOf
 * @returns {Question | null}
 */
export function question(frame, nameOf) {
  /** @type {(text: string, action: string, label: string) => Question | null} */
  const ifAble = (text, action, label) =>
    frame.can.includes(action) ? { text, answers: [{ action, label }] } : null;
  const home = [{ action: "go", path: "/", label: gettext("To the front page") }];
  if (frame.status === "playing" && frame.players[frame.seat ?? -1]?.left) {
    return { text: gettext("You have left the game, and it goes on without you."), answers: home };
  }
  if (frame.status === "aborted" && !frame.length) return { text: "", answers: home };
  if (frame.rematch_offered) {
    return ifAble(gettext("A rematch is on offer."), "rematch", gettext("Accept"));
  }
  return (
    ifAble(gettext("A bot is playing for you."), "return", gettext("I am back")) ??
    remedies(frame, nameOf) ??
    offer(frame) ??
    delay(frame, nameOf) ??
    onward(frame) ??
    ifAble("", "rush", gettext("Skip to the end")) ??
    ifAble("", "ready", gettext("Next"))
  );
}

/** @type {(frame: Frame) => Question | null} */
function onward({ next }) {
  if (!next) return null;
  const label = gettext("Next table (%(count)s)", { count: next.count });
  return { text: "", answers: [{ action: "go", path: next.path, label }] };
}

/** @type {(frame: Frame, nameOf: NameOf) => Question | null} */
function remedies({ waiting_for: waited, can }, nameOf) {
  if (!waited) return null;
  const answers = [
    { action: "claim", label: gettext("Claim the win") },
    { action: "replace", label: gettext("Let a bot play"), value: waited.seat },
    { action: "abort", label: gettext("Call the game off") },
  ].filter(({ action }) => can.includes(action));
  const who = { name: nameOf(waited.seat) };
  const text =
    waited.why === "first_move"
      ? gettext("No move from %(name)s for a minute.", who)
      : gettext("%(name)s has been away for a minute.", who);
  return answers.length ? { text, answers } : null;
}

/** @type {(frame: Frame) => Question | null} */
function offer({ offer: made, can, one_device: shared }) {
  if (!made || !can.includes("decline")) return null;
  const moves = made.moves ?? 1;
  if (!can.includes("accept")) {
    const text =
      made.kind === "draw"
        ? gettext("You have offered a draw.")
        : ngettext("You ask to take back %(n)s move.", "You ask to take back %(n)s moves.", moves);
    return { text, answers: [] };
  }
  let text = gettext("Your rival offers a draw.");
  if (shared) {
    text = made.seat ? gettext("Black offers a draw.") : gettext("White offers a draw.");
  } else if (made.kind === "undo") {
    text =
      moves > 1
        ? gettext("Your rival asks to take back two moves: theirs and your answer.")
        : gettext("Your rival asks to take their move back.");
  }
  const answers = [
    { action: "accept", label: gettext("Accept"), icon: "yes" },
    { action: "decline", label: gettext("Decline"), icon: "close" },
  ];
  return { text, answers };
}

/** @type {(frame: Frame, nameOf: NameOf) => Question | null} */
function delay({ waiting_for: waited, seat, clock, players }, nameOf) {
  if (!waited) return null;
  const who = { name: nameOf(waited.seat) };
  const mine = waited.seat === seat;
  // A bank stands still before the first moves, so its limit is counted down here.
  if (waited.why === "first_move" && waited.left !== null && clock?.bank) {
    const text = mine
      ? gettext("Move, or the game is void in")
      : gettext("Waiting for the first move:");
    return { text, answers: [], seconds: waited.left };
  }
  if (mine) return null;
  if (waited.why === "connection") {
    const text = gettext("%(name)s has lost the connection. Waiting:", who);
    return { text, answers: [], seconds: waited.left };
  }
  const waits = waited.left === null && !players[waited.seat].online;
  return waits ? { text: gettext("%(name)s is away. The table waits.", who), answers: [] } : null;
}
