// Repeating a game's shuffles and rolls from its seed. The twin of games/engine/chance.py,
// with a hash library because plain HTTP has no crypto.subtle.
import { hmac, sha256 } from "../vendor/noble-hashes.js";

const bytes = (text) => new TextEncoder().encode(text);
const hex = (digest) => [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function* words(seed, label) {
  for (let block = 0; ; block++) {
    const digest = hmac(sha256, bytes(seed), bytes(`${label}:${block}`));
    const reader = new DataView(digest.buffer, digest.byteOffset);
    for (let start = 0; start < 32; start += 4) yield reader.getUint32(start);
  }
}

function below(bound, stream) {
  const limit = 2 ** 32 - (2 ** 32 % bound);
  for (;;) {
    const word = stream.next().value;
    if (word < limit) return word % bound;
  }
}

function redraw({ chance, by, entropy = [] }, seed, number) {
  const stream = words(seed, `${number}:${entropy.join(",")}`);
  const parts = chance.split(" ");
  if (by === "dice") return parts.map(() => 1 + below(6, stream)).join(" ");
  parts.sort();
  for (let last = parts.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [parts[last], parts[other]] = [parts[other], parts[last]];
  }
  return parts.join(" ");
}

// `seen` is what this browser witnessed during play, if it was there.
export function check(record, seen) {
  if (typeof record.seed !== "string") return { fault: "no-seed" };
  if (hex(sha256(bytes(record.seed))) !== (seen?.commitment ?? record.commitment)) return { fault: "commitment" };
  const tally = { drawn: 0, picked: 0, mixed: 0 };
  for (const [number, entry] of record.log.filter((logged) => "chance" in logged).entries()) {
    const owed = seen?.entropy && number >= seen.from;
    if (entry.by === "picked") {
      // A table announces beforehand that the server picks; claiming it afterwards hides a swap.
      if (seen && !seen.picked) return { fault: "outcome", number };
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
