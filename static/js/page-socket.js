// The connection over which the server tells a page of changes. Pages share the one in page.js.
import { offlineError } from "./requests.js";

const ANSWER_MS = 8000;
const LONGEST_WAIT_MS = 30_000;
const BANNED = 4403;

/** @typedef {Record<string, any>} Frame */
/** @typedef {(data: any) => void} Listener */

/**
 * How long to wait before connecting again. The jitter spreads a restarted server's visitors.
 * @param {number} failures
 * @param {number} chance from 0 to 1
 */
export const backoff = (failures, chance) =>
  Math.min(LONGEST_WAIT_MS, 2000 * 2 ** failures) * (0.25 + 0.75 * chance);

export class PageSocket {
  /** @type {WebSocket | null} */
  #line = null;
  /** @type {Map<string, Set<Listener>>} */
  #listeners = new Map();
  /** @type {Map<string, unknown>} */
  #latest = new Map();
  /** @type {Map<string, string>} */
  #views = new Map();
  /** @type {Map<number, (answer: Frame | null) => void>} */
  #asked = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #ready = false;
  #failures = 0;
  #pauseMs = 0;
  #ref = 0;
  #path = "";
  #dial;
  #signedIn;

  /**
   * @param {() => WebSocket} dial
   * @param {boolean} signedIn
   */
  constructor(dial, signedIn) {
    this.#dial = dial;
    this.#signedIn = signedIn;
  }

  /**
   * Hear what `tell_user` sends with this type. Like its kin, it returns a function that stops it.
   * @param {string} type
   * @param {Listener} listener
   */
  on(type, listener) {
    return this.#listen(`frame ${type}`, listener);
  }

  /**
   * Hear a state of the player's: now if it is known, on every connection, and when it changes.
   * @param {string} name
   * @param {Listener} listener
   */
  onState(name, listener) {
    return this.#listen(`state ${name}`, listener);
  }

  /**
   * Hear that the connection is lost. States come again when it is back.
   * @param {() => void} listener
   */
  onLoss(listener) {
    return this.#listen("loss", listener);
  }

  /**
   * Hear a topic's snapshots, from the present one on.
   * @param {string} topic
   * @param {Listener} listener
   */
  subscribe(topic, listener) {
    const key = `topic ${topic}`;
    if (!this.#listeners.has(key)) this.#follow(topic);
    const stop = this.#listen(key, listener);
    this.connect();
    return () => {
      stop();
      if (this.#listeners.has(key)) return;
      this.#latest.delete(key);
      this.#send({ type: "unsubscribe", topic });
    };
  }

  /**
   * Ask for another part of a topic that is too large to be sent whole.
   * @param {string} topic
   * @param {string} view
   */
  setView(topic, view) {
    this.#views.set(topic, view);
    if (this.#topics().includes(topic)) this.#follow(topic);
  }

  /**
   * Send a frame to its handler. A refusal becomes an Error that is fit to show.
   * @param {Frame} frame
   * @returns {Promise<any>}
   */
  ask(frame) {
    if (!this.#ready) return Promise.reject(offlineError());
    const ref = ++this.#ref;
    return new Promise((resolve, reject) => {
      const silence = setTimeout(() => this.#lose(), ANSWER_MS);
      this.#asked.set(ref, (answer) => {
        clearTimeout(silence);
        this.#asked.delete(ref);
        if (answer?.type === "ack") resolve(answer.data);
        else reject(answer ? new Error(answer.message) : offlineError());
      });
      this.#send({ ...frame, ref });
    });
  }

  /** @param {string} path what the player has in view, or "" while the tab is hidden */
  look(path) {
    this.#path = path;
    this.#send({ type: "look", path });
  }

  connect() {
    if (this.#line || !(this.#signedIn || this.#topics().length)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), LONGEST_WAIT_MS);
    this.#line = this.#dial();
    this.#line.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#line.onclose = ({ code }) => {
      if (code === BANNED) this.close();
      else this.#lose();
    };
  }

  /** After a sleep a socket may be dead and not know it, so it has to answer or be replaced. */
  wake() {
    if (this.#ready) this.ask({ type: "sync" }).catch(() => {});
    else this.connect();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#line) {
      this.#line.onmessage = this.#line.onclose = null;
      this.#line.close();
    }
    this.#line = null;
    this.#ready = false;
    for (const answer of this.#asked.values()) answer(null);
  }

  #lose() {
    this.close();
    const wait = this.#pauseMs + backoff(this.#failures++, Math.random());
    this.#pauseMs = 0;
    this.#timer = setTimeout(() => this.connect(), wait);
    for (const listener of this.#listeners.get("loss") ?? []) listener(null);
  }

  /** @param {Frame} frame */
  #hear(frame) {
    if (frame.type === "hello") this.#greeted(frame.signed_in);
    if (frame.type === "error" && !this.#ready) this.#pauseMs = 1000 * (frame.retry_after ?? 0);
    this.#asked.get(frame.ref)?.(frame);
    const isKept = frame.type === "state" || frame.type === "topic";
    const key = isKept ? `${frame.type} ${frame.name}` : `frame ${frame.type}`;
    if (isKept) this.#latest.set(key, frame.data);
    for (const listener of this.#listeners.get(key) ?? []) listener(isKept ? frame.data : frame);
  }

  /** @param {boolean} signedIn */
  #greeted(signedIn) {
    clearTimeout(this.#timer);
    this.#ready = true;
    this.#failures = 0;
    this.#signedIn = signedIn;
    if (signedIn) this.look(this.#path);
    else if (!this.#topics().length) this.close();
    for (const topic of this.#topics()) this.#follow(topic);
  }

  /** @param {string} topic */
  #follow(topic) {
    this.#send({ type: "subscribe", topic, view: this.#views.get(topic) });
  }

  #topics() {
    return [...this.#listeners.keys()].flatMap((key) => key.match(/^topic (.*)/)?.[1] ?? []);
  }

  /**
   * @param {string} key
   * @param {Listener} listener
   */
  #listen(key, listener) {
    this.#listeners.set(key, (this.#listeners.get(key) ?? new Set()).add(listener));
    if (this.#latest.has(key)) listener(this.#latest.get(key));
    return () => {
      this.#listeners.get(key)?.delete(listener);
      if (!this.#listeners.get(key)?.size) this.#listeners.delete(key);
    };
  }

  /** @param {Frame} frame */
  #send(frame) {
    if (this.#ready) this.#line?.send(JSON.stringify(frame));
  }
}
