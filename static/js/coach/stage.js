// Kon's real board, for a page that answers its moves by itself.
import "../site.js";
import { byId } from "../dom.js";
import { toast } from "../table/banners.js";
import { isGameKey, Stage } from "../table/stage.js";

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (byId(id));

export const setup = JSON.parse(part("setup").textContent ?? "");

/**
 * @param {object} frame
 * @param {(move: string) => unknown} take Gets every move, and "ready" between rounds.
 */
export async function openStage(frame, take) {
  const abilities = { live: true, coached: true, move: take, act: take, hint() {}, toast };
  const stage = await Stage.create(setup.game, frame, abilities);
  addEventListener("keydown", (event) => {
    const isOurs = isGameKey(event) && !event.ctrlKey && !event.metaKey;
    if (isOurs && !part("board").inert) stage.board.key(event);
  });
  return stage;
}
