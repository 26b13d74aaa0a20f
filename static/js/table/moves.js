// Moves on their way to the server, and the frames to show meanwhile.
// In a game for one they queue up, so that play never waits for the network.
import { offlineError } from "../requests.js";

export class Moves {
  #pending = [];
  #events = [];
  #ackedSeq = null;
  #drained = [];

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

  heard(frame) {
    this.#events.push(...frame.events);
    if (this.#pending.length) this.#finishFirst();
    else this.#show();
  }

  drained() {
    return this.#pending.length ? new Promise((resolve) => this.#drained.push(resolve)) : Promise.resolve();
  }

  async #sendFirst() {
    try {
      const answer = await this.table.connection.ask({ type: "move", seq: this.table.frame.seq, move: this.#pending[0].text });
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
    this.#show();
  }

  // The answer and the new frame come in either order; the move is over when both are here.
  #finishFirst() {
    if (this.#ackedSeq === null || this.table.frame.seq < this.#ackedSeq) return;
    this.#ackedSeq = null;
    const { resolve } = this.#pending.shift();
    if (this.#pending.length) this.#sendFirst();
    this.#show();
    resolve(true);
  }

  #show() {
    const frame = { ...this.table.frame, events: this.#events.splice(0) };
    for (const { text } of this.#pending) {
      const view = this.table.board.predict?.(frame.view, text);
      if (!view) break;
      Object.assign(frame, { view, legal: [], predicted: true });
    }
    if (!this.#pending.length) this.#drained.splice(0).forEach((resolve) => resolve());
    this.table.show(frame);
  }
}
