// The device's own move is drawn at once. The words about it cost a slow phone as much again, so
// they follow as the card lands, and quick taps share one such frame.

const LATER_MS = 220;

/** @type {(() => void)[]} */
const waiting = [];

function catchUp() {
  for (const work of waiting.splice(0)) work();
}

/**
 * Work is always done in the order in which it was given.
 * @param {{onDevice?: boolean, own?: boolean, status: string}} frame
 * @param {() => void} work
 */
export function afterBoard(frame, work) {
  waiting.push(work);
  if (!(frame.onDevice && frame.own && frame.status === "playing")) catchUp();
  else if (waiting.length === 1) setTimeout(catchUp, LATER_MS);
}
