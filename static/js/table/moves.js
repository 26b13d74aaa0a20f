// Moves on their way to the server, and the frames to show meanwhile.
// In a game for one they queue up, so that play never waits for the network.
import { offlineError, request } from "../requests.js";

const UNDO = Symbol("undo");
const REMEMBERED_VIEWS = 500;

export class Moves {
  #pending = [];
  #events = [];
  #ackedSeq = null;
  #drained = [];
  // The views before this page's own moves, so that an undo too is shown at once.
  #earlier = [];

  // `table` has connection, frame (the latest from the server), board, solo and show(frame).
  constructor(table) {
    this.table = table;
  }

  // Resolves once the move is committed, or rejects with the reason.
  send(text) {
    if (!this.table.connection.online) return Promise.reject(offlineError());
    if (this.#pending.length && !this.table.solo) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      this.#pending.push({ text, resolve, reject });
      if (this.#pending.length === 1) this.#sendFirst();
      if (this.table.board.predict) this.#show();
    });
  }

  async undo() {
    if (this.table.frame.can.includes("undo") || this.#pending.length) await this.send(UNDO);
  }

  heard(frame) {
    this.#events.push(...frame.events);
    // Another device has moved.
    if (!this.#pending.length && frame.events.length) this.#earlier = [];
    if (this.#pending.length) this.#finishFirst();
    else this.#show();
  }

  drained() {
    return this.#pending.length ? new Promise((resolve) => this.#drained.push(resolve)) : Promise.resolve();
  }

  async #sendFirst() {
    try {
      const { id, seq } = this.table.frame;
      // Predictions build on this frame until the answer is here, even if the next one comes first.
      const first = Object.assign(this.#pending[0], { frame: this.table.frame });
      const answer = await (first.text === UNDO
        ? request(`/api/v1/tables/${id}/actions`, { action: "undo", seq })
        : this.table.connection.ask({ type: "move", seq, move: first.text }));
      if (this.#pending[0] !== first) return;
      this.#ackedSeq = answer.seq;
      this.#finishFirst();
    } catch (error) {
      this.drop(error);
    }
  }

  drop(error) {
    if (!this.#pending.length) return;
    for (const { reject } of this.#pending.splice(0)) reject(error);
    this.#ackedSeq = null;
    this.#earlier = [];
    this.#show();
  }

  // The answer and the new frame come in either order; the move is over when both are here.
  #finishFirst() {
    if (this.#ackedSeq === null || this.table.frame.seq < this.#ackedSeq) return;
    this.#ackedSeq = null;
    const { resolve, text, frame } = this.#pending.shift();
    if (text === UNDO) this.#earlier.pop();
    else if (this.table.solo) this.#earlier = [...this.#earlier.slice(-REMEMBERED_VIEWS), frame.view];
    if (this.#pending.length) this.#sendFirst();
    this.#show();
    resolve(true);
  }

  #show() {
    const frame = { ...(this.#pending[0]?.frame ?? this.table.frame), events: this.#events.splice(0) };
    const earlier = [...this.#earlier];
    for (const { text } of this.#pending) {
      if (text !== UNDO) earlier.push(frame.view);
      const view = text === UNDO ? earlier.pop() : this.table.board.predict?.(frame.view, text);
      if (!view) break;
      Object.assign(frame, { view, legal: [], predicted: true });
    }
    if (!this.#pending.length) this.#drained.splice(0).forEach((resolve) => resolve());
    this.table.show(frame);
  }
}
