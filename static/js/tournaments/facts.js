// A tournament as its topic tells it to one page: only the lines and tables that the page shows.

/** @typedef {{id: number, name: string, face: string}} Named */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {string} face
 * @property {boolean} profile
 * @property {"ready" | "resting" | "absent" | "withdrawn" | "removed"} state
 * @property {number} place
 * @property {number} points
 * @property {number[]} ties The tie-breaks that decide their place.
 * @property {(number | "going" | null)[]} rounds Their points, up to the last round that they played.
 * @property {number | null} at_table The number of the table where they play now.
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string | null} table
 * @property {string} status A table's, or "annulled" or "bye".
 * @property {Named[]} sitters
 * @property {number[]} points Empty unless the game counts.
 */

/** @typedef {{place: number, points: number, winners: Named[], more: number}} Step */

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
 * @property {number} player_count
 * @property {boolean} is_scored Whether anybody has a result yet.
 * @property {number} going How many games are on.
 * @property {Step[]} podium
 * @property {Player[]} players The best first.
 * @property {{columns: number, rows: number, pages: number, page: number} | null} wall
 * @property {number} shown_round The round of `games`.
 * @property {number} game_count In that round.
 * @property {Game[]} games
 * @property {Player | null} me
 * @property {Game | null} own_game In the round that is being played.
 */

/** @param {Tournament} tournament */
export const isOpen = ({ status }) => status === "waiting" || status === "playing";

/** @param {Tournament} tournament */
export const hasRoundsLeft = (tournament) =>
  isOpen(tournament) && tournament.round < tournament.rounds;

/** @param {Game} game */
export const isGoing = ({ status }) => status === "playing" || status === "waiting";
