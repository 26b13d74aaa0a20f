// Noticing that the site can be reached again. With no socket to tell of it, the page has to ask.

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15_000;
const ANSWER_MS = 15_000;

async function isReachable() {
  const asking = fetch("/readyz", { cache: "no-store", signal: AbortSignal.timeout(ANSWER_MS) });
  return asking.then(({ status }) => status < 500).catch(() => false);
}

/** @param {() => void} back It is called once. */
export function whenReachable(back) {
  let pause = FIRST_PAUSE_MS;
  let timer = 0;
  const watching = new AbortController();
  async function ask() {
    const reached = !document.hidden && (await isReachable());
    clearTimeout(timer);
    if (watching.signal.aborted) return;
    if (reached) {
      watching.abort();
      return back();
    }
    timer = setTimeout(ask, pause);
    pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS);
  }
  addEventListener("online", ask, { signal: watching.signal });
  document.addEventListener("visibilitychange", ask, { signal: watching.signal });
  ask();
}
