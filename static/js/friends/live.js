// Keeps the lists of challenges and friends fresh. The state is only a mark of what they show.
import { page } from "../page.js";

let latest = 0;

page.onState("friends", async ({ mark }) => {
  const lists = document.getElementById("friends-live");
  const ticket = ++latest;
  if (!lists || lists.dataset.mark === mark) return;
  const answer = await fetch(lists.dataset.source ?? "").catch(() => null);
  if (!answer?.ok || answer.redirected) return;
  const text = await answer.text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(lists.id);
  if (!fresh || ticket !== latest) return;
  const focused = document.activeElement?.id;
  lists.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
});
