// What this browser saw of a game's chance while it was being played: the commitment, and
// the entropy that it gave. A check of the record is held against these.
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
  if (frame.status !== "waiting" && frame.status !== "playing") return;
  const seen = witnessed(frame.id) ?? { commitment: frame.commitment, picked: frame.picked };
  // The first commitment is kept, whatever the server says later.
  keep(frame.id, seen);
  if (frame.seat === null || seen.entropy) return;
  const value = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const answer = await connection.ask({ type: "entropy", value }).catch(() => null);
  if (answer?.taken) keep(frame.id, { ...seen, entropy: value, from: answer.from });
}
