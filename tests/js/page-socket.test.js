import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeText, readByOpening } from "../../static/js/notifications/unread.js";
import { backoff, PageSocket } from "../../static/js/page-socket.js";

function open(context, signedIn) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const lines = [];
  const page = new PageSocket(() => {
    const line = { sent: [], send: (text) => line.sent.push(JSON.parse(text)), close() {} };
    lines.push(line);
    return line;
  }, signedIn);
  page.connect();
  const say = (frame) => lines.at(-1).onmessage({ data: JSON.stringify(frame) });
  return { page, lines, say, wait: (ms) => context.mock.timers.tick(ms) };
}

test("a signed-out page connects only for a topic, and subscribes again after a loss", (context) => {
  const { page, lines, say, wait } = open(context, false);
  assert.equal(lines.length, 0);
  const heard = [];
  page.subscribe("lobby", (data) => heard.push(data));
  say({ type: "hello", signed_in: false });
  lines[0].onclose({ code: 1006 });
  wait(2000);
  say({ type: "hello", signed_in: false });
  say({ type: "topic", name: "lobby", data: 1 });
  page.subscribe("lobby", (data) => heard.push(data));
  assert.deepEqual(lines[1].sent, [{ type: "subscribe", topic: "lobby" }]);
  assert.deepEqual(heard, [1, 1]);
});

test("a topic's view is asked for at once, and again after a loss", (context) => {
  const { page, lines, say, wait } = open(context, false);
  page.subscribe("cup", () => {});
  say({ type: "hello", signed_in: false });
  page.setView("cup", "round=2");
  lines[0].onclose({ code: 1006 });
  wait(2000);
  say({ type: "hello", signed_in: false });
  const asked = { type: "subscribe", topic: "cup", view: "round=2" };
  assert.deepEqual([lines[0].sent.at(-1), lines[1].sent], [asked, [asked]]);
});

test("a question gets its answer or its refusal", async (context) => {
  const { page, say } = open(context, true);
  await assert.rejects(page.ask({ type: "a" }), /No connection/);
  say({ type: "hello", signed_in: true });
  const [first, second] = [page.ask({ type: "a" }), page.ask({ type: "b" })];
  say({ type: "error", ref: 2, message: "No." });
  say({ type: "ack", ref: 1, data: 7 });
  await assert.rejects(second, /No\./);
  assert.equal(await first, 7);
});

test("an idle socket sends nothing, and one that is silent on waking is replaced", (context) => {
  const { page, lines, say, wait } = open(context, true);
  say({ type: "hello", signed_in: true });
  wait(3_600_000);
  assert.deepEqual(lines[0].sent, [{ type: "look", path: "" }]);
  page.wake();
  wait(8000);
  wait(2000);
  assert.equal(lines.length, 2);
});

test("a refusal's pause is kept, and a ban ends the attempts", (context) => {
  const { lines, say, wait } = open(context, true);
  say({ type: "error", retry_after: 20 });
  lines[0].onclose({ code: 4429 });
  wait(20_000);
  assert.equal(lines.length, 1);
  wait(2000);
  lines[1].onclose({ code: 4403 });
  wait(3_600_000);
  assert.equal(lines.length, 2);
});

test("waits grow to a limit, and differ between visitors", () => {
  assert.deepEqual([backoff(0, 0), backoff(0, 1), backoff(2000, 1)], [500, 2000, 30_000]);
});

test("opening a page reads its news, but not what needs an action", () => {
  const unread = [
    { id: 1, read_at: "/t/a/#end" },
    { id: 2, read_at: null },
    { id: 3, read_at: "/t/b/" },
  ];
  assert.deepEqual(readByOpening(unread, "/t/a/", []), [1]);
  assert.deepEqual(readByOpening(unread, "/notifications/", [2, 9]), [2]);
  assert.deepEqual([9, 10].map(badgeText), ["9", "9+"]);
});
