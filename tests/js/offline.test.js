import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { meaning } from "../../static/js/offline/address.js";

const SOURCE = new URL("../../static/js/offline/service-worker.js", import.meta.url);
const ORIGIN = "https://kon.test";
const never = () => new Promise(() => {});

/** A browser's storage and open pages, which workers of several releases may share. */
function device() {
  const stores = new Map();
  const open = async (name) => {
    const store = stores.get(name) ?? stores.set(name, new Map()).get(name);
    return {
      put: async (key, answer) => store.set(key, await answer.text()),
      match: async (key) => (store.has(key) ? new Response(store.get(key)) : undefined),
      keys: async () => [...store.keys()].map((key) => ({ key, url: ORIGIN + key })),
      delete: async ({ key }) => store.delete(key),
    };
  };
  const match = async (key, { cacheName }) => {
    const names = [...stores.keys()].filter((name) => (cacheName ?? name) === name);
    const name = names.find((name) => stores.get(name).has(key));
    return name && (await open(name)).match(key);
  };
  const keys = async () => [...stores.keys()];
  return { pages: [], caches: { open, match, keys, delete: async (name) => stores.delete(name) } };
}

function worker(on, name) {
  const folder = `/static/${name}/`;
  const pages = { offline: "/offline/", solo: "/solo/", manifest: "/manifest" };
  const release = { folder, version: "1", languages: ["ru", "en"], pages, files: [`${folder}a`] };
  const listeners = {};
  const self = {
    release,
    origin: ORIGIN,
    registration: {},
    skipWaiting: () => {},
    clients: { matchAll: async () => on.pages.map((id) => ({ id })) },
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
  };
  const fire = (type, event) =>
    new Promise((done) => listeners[type]({ ...event, waitUntil: done, respondWith: done }));
  const made = {
    self,
    said: [],
    server: async (path, how) =>
      new Response(`${folder} ${path} ${how?.headers?.["Accept-Language"]}`),
    meet: (id, page = { folder, language: "ru" }) =>
      fire("message", { data: page, source: { id, postMessage: (said) => made.said.push(said) } }),
    ask: (path, method = "GET") =>
      fire("fetch", {
        request: { url: ORIGIN + path, method, mode: "navigate", headers: new Headers() },
      }),
    read: async (path) => (await made.ask(path)).text(),
  };
  runInNewContext(readFileSync(SOURCE, "utf8"), {
    ...{ self, caches: on.caches, Response, URL, AbortSignal },
    fetch: (asked, how) => made.server(asked.url?.slice(ORIGIN.length) ?? asked, how),
    setTimeout: (resume) => setImmediate(resume),
  });
  return made;
}

const stopped = () => Promise.reject(new TypeError("Failed to fetch"));

async function installed(on = device()) {
  const made = worker(on, "old");
  await made.meet("first");
  return made;
}

test("a slow page of a live server is waited for, and its own errors are shown", async () => {
  const site = await installed();
  let probes = 0;
  let finish;
  site.server = async (path) => {
    if (path !== "/readyz") return new Promise((done) => (finish = done));
    if (++probes === 3) finish(new Response("broken", { status: 500 }));
    return new Response();
  };
  assert.equal(await site.read("/ladder/"), "broken");
});

test("the kept game opens while the server hangs, in the last page's language", async () => {
  const site = await installed();
  await site.meet("second", { folder: "/static/old/", language: "en" });
  site.server = never;
  assert.equal(await site.read("/solo/"), "/static/old/ /solo/ en");
});

test("a form that could not be sent leads to the offline page", async () => {
  const site = await installed();
  site.server = stopped;
  const { pathname, search } = new URL(
    (await site.ask("/play/spider/", "POST")).headers.get("Location"),
  );
  assert.equal(meaning({ pathname, search }).start, "spider");
});

test("the release before opens offline until the new one has all arrived", async () => {
  const phone = device();
  await installed(phone);
  const site = worker(phone, "new");
  const working = site.server;
  site.server = (path, how) => (path.startsWith("/static/") ? stopped() : working(path, how));
  await site.meet("second");
  site.server = stopped;
  assert.equal(await site.read("/"), "/static/old/ /offline/ ru");
  site.server = working;
  await site.meet("third");
  site.server = stopped;
  assert.equal(await site.read("/"), "/static/new/ /offline/ ru");
});

test("a page is told that the copy is whole only once it is", async () => {
  const site = worker(device(), "old");
  const working = site.server;
  site.server = (path, how) => (path.startsWith("/static/") ? stopped() : working(path, how));
  await site.meet("first");
  assert.equal(site.said.length, 0);
  site.server = working;
  await site.meet("first");
  assert.equal(site.said[0].whole, "/static/old/");
});

test("a new worker that is left waiting makes its copy, and the old one opens it", async () => {
  const phone = device();
  const [old, fresh] = [await installed(phone), worker(phone, "new")];
  fresh.self.serviceWorker = fresh.self.registration.waiting = old.self.registration.waiting = {};
  await fresh.meet("second");
  old.server = stopped;
  assert.equal(await old.read("/"), "/static/new/ /offline/ ru");
});

test("an old worker leaves the copy of one that is waiting", async () => {
  const phone = device();
  const old = await installed(phone);
  await phone.caches.open("release /static/new/ 1");
  old.self.registration.waiting = {};
  await old.meet("second");
  assert.ok((await phone.caches.keys()).includes("release /static/new/ 1"));
});

test("a page from another release than the worker's is never kept", async () => {
  const site = worker(device(), "old");
  site.server = async () => new Response("/static/new/");
  await site.meet("first");
  site.server = stopped;
  assert.equal((await site.ask("/")).type, "error");
});

test("a release stays while a page runs it, or has yet to say what it runs", async () => {
  const phone = device();
  phone.pages = ["first"];
  await installed(phone);
  const site = worker(phone, "new");
  for (const [pages, stays] of [
    [["first", "second"], true],
    [["silent", "second"], true],
    [["second"], false],
  ]) {
    phone.pages = pages;
    await site.meet("second");
    assert.equal((await phone.caches.keys()).includes("release /static/old/ 1"), stays);
  }
});

test("the offline page knows what its address asked for", () => {
  const of = (pathname) => meaning({ pathname, search: "" });
  assert.deepEqual(of("/"), {});
  assert.deepEqual(of("/offline/"), {});
  assert.deepEqual(of("/rules/"), { rules: "kon" });
  assert.deepEqual(of("/t/abc/"), { table: "abc", elsewhere: true });
  assert.deepEqual(of("/t/abc/replay/"), { elsewhere: true });
});
