// Repeating a game's shuffles and rolls from its seed.
import { commitmentOf, Draws } from "./draws.js";
import { malformedField } from "./shape.js";

function redraw({ chance, by, entropy = [] }, seed, number) {
  const draws = new Draws(seed, number, entropy);
  const parts = chance.split(" ");
  return (by === "dice" ? parts.map(() => 1 + draws.below(6)) : draws.shuffle(parts)).join(" ");
}

// `seen` is what this browser witnessed during play, if it was there. `table` is what the page
// knows apart from the record: its `id`, whether the game is `solo`, whether its seed is still
// `secret`, and the record of the `original` whose cards it repeats, if that could be had.
export function check(record, seen, table = {}) {
  const field = malformedField(record);
  if (field) return { fault: "malformed", field };
  if (table.id && record.id !== table.id) return { fault: "other-game" };
  const draws = record.log.filter((logged) => "chance" in logged);
  if (!draws.length) return { fault: "empty" };
  if (record.seed == null) return { fault: table.secret ? "secret" : "no-seed" };
  const commitment = commitmentOf(record.seed);
  if (commitment !== record.commitment || (seen && commitment !== seen.commitment)) return { fault: "commitment" };
  if (seen?.from > draws.length || seen?.dealt > draws.length) return { fault: "missing", number: draws.length };
  if (seen?.length > record.log.length) return { fault: "cut" };
  const { places, ending } = record.log.at(-1);
  if (seen?.result && JSON.stringify({ places, ending }) !== JSON.stringify(seen.result)) return { fault: "result" };
  if (seen && seen.same_cards !== record.same_cards) return { fault: "repeat", number: 0 };
  const deck = draws[0].chance.length;
  const toRepeat = table.original?.log.filter(({ chance }) => chance?.length === deck);
  const tally = { drawn: 0, picked: 0, mixed: 0 };
  for (const [number, entry] of draws.entries()) {
    const owed = seen?.entropy && number >= seen.from;
    const repeated = entry.chance.length === deck ? toRepeat?.shift()?.chance : undefined;
    if (entry.by === "repeat" || repeated) {
      // A round's deal is the original's for as long as that has rounds, and nothing else is.
      if (!record.same_cards || entry.chance.length !== deck || (toRepeat && entry.chance !== repeated)) return { fault: "repeat", number };
      tally.repeated = (tally.repeated ?? 0) + 1;
    } else if (entry.by === "copy") {
      // A game that is played on begins with another's log. Nothing that this browser saw dealt is part of it.
      const leads = record.log.slice(0, record.log.indexOf(entry)).every(({ by }) => by === "copy");
      if (!leads || number >= seen?.from) return { fault: "outcome", number };
      tally.copied = number + 1;
    } else if (entry.by === "picked") {
      // A table announces beforehand that the server picks; claiming it afterwards hides a swap.
      if (seen && !seen.picked) return { fault: "outcome", number };
      // Only the opening deal of a game for one is ever picked.
      if (number > 0 || record.seats !== 1 || table.solo === false) return { fault: "picked", number };
      tally.picked++;
    } else if (owed && !entry.entropy?.includes(seen.entropy)) return { fault: "entropy", number };
    else if (redraw(entry, record.seed, number) !== entry.chance) return { fault: "outcome", number };
    else {
      tally.drawn++;
      if (owed) tally.mixed++;
    }
  }
  return tally;
}
