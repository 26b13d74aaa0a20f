// The first lesson: steps that the server's rules worked out, shown one asked move at a time.
import { request } from "../requests.js";
import { playSound } from "../sound.js";
import { frameOf, resumeAt, thingsToTap } from "./frames.js";
import { openStage, part, setup } from "./stage.js";

const STORED = "kon-lesson-step";
const PAUSE_MS = 1300;
const PAUSE_AFTER_A_FALL_MS = 2600;
const NUDGE_MS = 1800;

/** @type {import("./frames.js").Step[]} */
const steps = setup.steps;
const [board, words] = [part("board"), part("words")];
const ending = /** @type {HTMLDialogElement} */ (part("ending"));
let at = resumeAt(steps, stored());
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * Storage may be forbidden; the lesson then starts anew on a reload.
 * @param {number} [step]
 */
function stored(step) {
  try {
    if (step !== undefined) localStorage.setItem(STORED, String(step));
    return localStorage.getItem(STORED);
  } catch {
    return null;
  }
}

/** @type {(index: number, animate?: boolean) => void} */
function show(index, animate = true) {
  clearTimeout(timer);
  at = index;
  stored(at);
  const step = steps[at];
  const lines = stage.show(frameOf(step, setup.players, at), { animate });
  words.textContent =
    step.words ?? lines.map((/** @type {{text: string}} */ { text }) => text).join(" ");
  words.classList.toggle("narration", !step.words);
  part("progress").setAttribute("value", String((at + 1) / steps.length));
  document.body.dataset.asks = step.asks ?? "";
  point();
  const fell = step.view.status.includes("collapsed") && lines.length > 1;
  if (step.words) stage.say(step.words);
  else timer = setTimeout(() => show(at + 1), fell ? PAUSE_AFTER_A_FALL_MS : PAUSE_MS);
}

function point() {
  const { asks } = steps[at];
  const next =
    asks &&
    thingsToTap(asks)
      .map((thing) => board.querySelector(thing))
      .find(Boolean);
  for (const button of board.querySelectorAll("button"))
    button.toggleAttribute("data-pointed", button === next);
}

/** @param {string} move */
function take(move) {
  if (move !== steps[at].asks) nudge();
  else if (at + 1 < steps.length) show(at + 1);
  else end();
}

function nudge() {
  const { words: asked = "" } = steps[at];
  clearTimeout(timer);
  playSound("refuse");
  words.textContent = words.dataset.nudge ?? "";
  stage.say(`${words.textContent} ${asked}`);
  timer = setTimeout(() => {
    words.textContent = asked;
  }, NUDGE_MS);
}

function end() {
  stored(0);
  ending.showModal();
  // If it fails, the lesson is merely offered once more.
  request("/learn/done/", {}).catch(() => {});
}

const stage = await openStage(frameOf(steps[at], setup.players, at), take);
show(at, at === 0);
new MutationObserver(point).observe(board, { childList: true, subtree: true });
part("skip").addEventListener("click", end);
part("again").addEventListener("click", () => {
  ending.close();
  show(0);
});
