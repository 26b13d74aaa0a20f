// A tournament as its topic tells it, and what follows from that for one viewer.

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {string} face
 * @property {boolean} profile
 * @property {"ready" | "resting" | "absent" | "withdrawn" | "removed"} state
 * @property {number} place
 * @property {number} points
 * @property {number[]} tie_breaks
 */

/**
 * @typedef {object} Game
 * @property {number} round
 * @property {number} number
 * @property {string | null} table
 * @property {string} status A table's, or "annulled" or "bye".
 * @property {number[]} players
 * @property {number[]} points Empty unless the game counts.
 */

/**
 * @typedef {object} Tournament
 * @property {string} name
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {string} ending
 * @property {string} reason A moderator's words on cancelling it.
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} in_round
 * @property {number | null} due Seconds since 1970, by the server's clock.
 * @property {Player[]} players The best first.
 * @property {Game[]} games
 * @property {Map<number, Player>} byId
 * @property {Map<number, Game[]>} gamesOf By player, each at the index of its round less one.
 */

/** @typedef {[number, number, string | null, string, number[], number[]]} PackedGame */

/**
 * @param {Omit<Tournament, "games" | "byId" | "gamesOf"> & {games: PackedGame[]}} told
 * @returns {Tournament}
 */
export function unpack(told) {
  const games = told.games.map(([round, number, table, status, players, points]) => {
    return { round, number, table, status, players, points };
  });
  /** @type {Map<number, Game[]>} */
  const gamesOf = new Map(told.players.map(({ id }) => [id, []]));
  for (const game of games) {
    for (const own of game.players.map((id) => gamesOf.get(id) ?? [])) own[game.round - 1] = game;
  }
  return { ...told, games, gamesOf, byId: new Map(told.players.map((p) => [p.id, p])) };
}

/** @param {Tournament} tournament */
export const isOpen = ({ status }) => status === "waiting" || status === "playing";

/** @param {Tournament} tournament */
export const hasRoundsLeft = (tournament) =>
  isOpen(tournament) && tournament.round < tournament.rounds;

/** @param {Game} game */
export const isGoing = ({ status }) => status === "playing" || status === "waiting";

/** @param {Tournament} tournament */
export const hasScores = ({ games }) => games.some(({ points }) => points.length);

/** @type {(tournament: Tournament, id: number) => Game | undefined} */
export const gameNow = (tournament, id) =>
  tournament.in_round ? tournament.gamesOf.get(id)?.[tournament.round - 1] : undefined;

/**
 * The winners: no more than three steps, and nobody without a point.
 * @param {Tournament} tournament
 */
export function podium({ status, players }) {
  const winners = players.filter(({ place, points }) => place <= 3 && points > 0);
  const places = status === "finished" ? new Set(winners.map(({ place }) => place)) : [];
  return [...places].map((place) => winners.filter((winner) => winner.place === place));
}

/**
 * The tie-breaks that it takes to explain a place among those with the same points.
 * @type {(tournament: Tournament, player: Player) => number[]}
 */
export function decidingTieBreaks({ players }, { place, points, tie_breaks: own }) {
  const parted = players.filter((other) => other.points === points && other.place !== place);
  if (!parted.length) return [];
  return parted.some((other) => other.tie_breaks[0] === own[0]) ? own : own.slice(0, 1);
}

/**
 * In a long list: the leaders, and the viewer between their neighbours.
 * @template T
 * @param {T[]} all
 * @param {number} most
 * @param {number} own The viewer's index, or -1.
 */
export function shortened(all, most, own) {
  if (all.length <= most + 5) return all;
  return all.filter((_item, index) => index < most || (own >= 0 && Math.abs(index - own) <= 1));
}

/**
 * How a big screen lays a field out: the fewer the players, the larger their lines.
 * @param {number} count
 */
export function wallOf(count) {
  const columns = count <= 16 ? 1 : 2;
  const pages = Math.max(1, Math.ceil(count / 40));
  return { columns, pages, rows: Math.max(10, Math.ceil(count / pages / columns)) };
}
