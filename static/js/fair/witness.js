// What this browser saw of a game's chance while it was being played: the commitment, the
// entropy that it gave, and how far the game went. A check of the record is held against these.
const KEY = "witnessed-deals";
const MOST_GAMES = 200;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function keep(code, seen) {
  const games = Object.entries({ ...stored(), [code]: seen }).slice(-MOST_GAMES);
  try {
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(games)));
  } catch {
    // Without storage, the check says that it has no commitment of its own.
  }
}

export const witnessed = (code) => (typeof code === "string" && Object.hasOwn(stored(), code) ? stored()[code] : undefined);

export async function witness(frame, connection) {
  const isOpen = frame.status === "waiting" || frame.status === "playing";
  // The first commitment is kept, and so is the furthest point, whatever the server says later.
  const seen = witnessed(frame.id) ?? (isOpen && { commitment: frame.commitment, picked: frame.picked, same_cards: frame.same_cards ?? undefined });
  if (!seen) return;
  // A game for one may run ahead of the server, on the device.
  if (frame.seats > 1) {
    seen.dealt = Math.max(seen.dealt ?? 0, frame.dealt);
    seen.length = Math.max(seen.length ?? 0, frame.length);
    if (frame.status === "finished") seen.result ??= { places: frame.places, ending: frame.ending };
  }
  keep(frame.id, seen);
  if (!isOpen || !frame.caught_up || frame.seat === null || seen.entropy) return;
  const value = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const answer = await connection.ask({ type: "entropy", value }).catch(() => null);
  if (answer?.taken) keep(frame.id, { ...witnessed(frame.id), entropy: value, from: answer.from });
}
