// A puzzle: one move goes to the server, which alone knows the answer.
import { h } from "../dom.js";
import { request } from "../requests.js";
import { playSound } from "../sound.js";
import { toast } from "../table/banners.js";
import { messengers } from "../table/share.js";
import { frameOf } from "./frames.js";
import { openStage, part, setup } from "./stage.js";

/**
 * @typedef {object} Answer
 * @property {boolean} solved
 * @property {string} best
 * @property {string} title
 * @property {string} reason
 * @property {string} standing
 * @property {string} next
 * @property {import("./frames.js").Step | null} after
 */

let isAsking = false;

/** @param {string} move */
async function take(move) {
  if (isAsking) return;
  isAsking = true;
  try {
    show(await request(`${location.pathname}answer/`, new URLSearchParams({ move })));
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
    isAsking = false;
  }
}

/** @param {Answer} answer */
function show({ solved, best, title, reason, standing, next, after }) {
  part("verdict").textContent = title;
  part("reason").textContent = reason;
  part("standing").textContent = standing;
  part("next").setAttribute("href", next);
  part("answer").classList.toggle("solved", solved);
  part("answer").hidden = false;
  part("task").hidden = part("board").inert = true;
  document.body.classList.add("answered");
  playSound(solved ? "turn" : "refuse");
  part("verdict").focus();
  // The board first takes its new size, so that cards fly to where the towers now stand.
  requestAnimationFrame(() =>
    setTimeout(() => {
      if (after) stage.show(frameOf(after, setup.players, 1));
      else stage.board.showHint({ move: best });
    }),
  );
}

const frame = frameOf(setup, setup.players, 0);
const stage = await openStage(frame, take);
stage.show(frame, { animate: false });
part("messengers").append(
  ...Object.entries(messengers(part("link").getAttribute("value") ?? "", document.title)).map(
    ([name, href]) =>
      h("a", { class: "button", href, target: "_blank", rel: "noopener noreferrer" }, name),
  ),
);
document.body.dataset.ready = "true";
