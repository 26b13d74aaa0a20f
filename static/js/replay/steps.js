// Fetching a replay's steps. A long stored game comes in pieces.
import { request } from "../requests.js";

/** @typedef {{change: any[], events: any[]}} Step */

/**
 * @param {{id?: string, record?: string}} game A stored table's id, or a file's record.
 * @param {string} query The viewpoint, as `?seat=0&open=1`.
 * @returns {Promise<Step[]>}
 */
export async function loadSteps({ id, record }, query) {
  if (record) return (await request(`/open/steps/${query}`, JSON.parse(record))).steps;
  const steps = [];
  for (let from = 0; from !== null; ) {
    const piece = await request(`/t/${id}/steps/${query}&from=${from}`);
    steps.push(...piece.steps);
    from = piece.next;
  }
  return steps;
}
