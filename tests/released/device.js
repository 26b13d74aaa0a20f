// A device with what a release left on it, running today's scripts. Each request is printed as a
// line, and the test answers it with another.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const left = JSON.parse(readFileSync(process.argv[2], "utf8"));
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const localStorage = Object.assign(new Storage(), left.localStorage);
Object.defineProperty(globalThis, "localStorage", { value: localStorage });
Object.defineProperty(globalThis, "navigator", { value: {} });
const cookie = Object.entries(left.cookies)
  .map((pair) => pair.join("="))
  .join("; ");
Object.assign(document, { cookie, body: { dataset: {} } });
Date.now = () => Number(process.argv[3]);

globalThis.fetch = async (path, { method = "GET", headers, body = "" }) => {
  console.log(JSON.stringify({ path, method, headers, body, cookie: document.cookie }));
  const { status, text } = JSON.parse((await answers.next()).value);
  return new Response(text || null, { status });
};

const { sync, unfinishedGames } = await import("../../static/js/device/store.js");
const whole = await sync();
const unfinished = unfinishedGames().map(({ game, unsent }) => [game, unsent]);
process.stdout.write(`${JSON.stringify({ whole, unfinished })}\n`, () => process.exit());
