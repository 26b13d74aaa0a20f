// What the result gains once a game has ended: its story, sharing, and the check of its deals.
import { byId, h } from "../dom.js";
import { offerCheck } from "../fair/button.js";
import { page } from "../page.js";
import { request } from "../requests.js";
import { openSharing } from "./sharing.js";
import { storyParts } from "./story.js";

/** @import {Frame, NameOf} from "../table/frame.js" */
/** @import {Story} from "./story.js" */

const STYLES = new URL("../../css/result.css", import.meta.url).pathname;

/** @type {(frame: Frame, stage: {nameOf: NameOf}) => Promise<void>} */
export async function completeResult(frame, { nameOf }) {
  await new Promise((done) =>
    document.head.append(
      h("link", { rel: "stylesheet", href: STYLES, onload: done, onerror: done }),
    ),
  );
  offerCheck(() => request(`/api/v1/tables/${frame.id}/record`), frame.id);
  document.querySelector("[data-checks-deals]")?.removeAttribute("hidden");
  const players = standings(frame, nameOf);
  // The day's card comes from the ladder, and holds its own words.
  byId("result-day")?.addEventListener("click", async ({ target }) => {
    const day = /** @type {Element} */ (target).closest("[data-shares-day]");
    if (!(day instanceof HTMLElement)) return;
    const { game = "", headline = "", sentence = "", call = "", link = "" } = day.dataset;
    openSharing({ game, headline, sentence, call, link, players: await players, chances: [] });
  });
  const [place, share] = [byId("result-story"), byId("share-result")];
  if (!place || !share) return;
  follow(frame.id, (story) => {
    place.replaceChildren(...storyParts(frame, story));
    share.hidden = false;
    share.onclick = async () => {
      // A game for one is told by its moves and its time.
      const sentence = frame.seats > 1 ? story.sentence : textOf("result-reason");
      openSharing({ ...story, sentence, headline: textOf("result-title"), players: await players });
    };
  });
}

/** @param {string} id */
const textOf = (id) => byId(id)?.textContent ?? "";

/** @type {(frame: Frame, nameOf: NameOf) => Promise<import("./picture.js").Standing[]>} */
async function standings({ id, players, places, seats }, nameOf) {
  // The page on which a device plays by itself does not know who its player is.
  if (seats === 1) return (await request(`/api/v1/tables/${id}`).catch(() => null))?.players ?? [];
  return players
    .map(({ seat, face, bot }) => ({ place: places?.[seat], name: nameOf(seat), face, bot }))
    .sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
}

/**
 * Shows the story as it stands, and again when the review that it awaits is made or has failed.
 * @type {(code: string, show: (story: Story) => void) => Promise<void>}
 */
async function follow(code, show) {
  const ask = () => request(`/t/${code}/story/`, {}).catch(() => null);
  /** @type {Story | null} */
  const story = await ask();
  if (!story) return;
  show(story);
  if (!story.awaits) return;
  const stop = page.subscribe(`review:${story.awaits}`, async ({ ready, failed }) => {
    if (!ready && !failed) return;
    queueMicrotask(() => stop());
    show({ ...story, ...(ready && (await ask())), awaits: null });
  });
}
