// The page that stands in for any other while the site cannot be reached.
import { showCardRows } from "../cards.js";
import { urlOf } from "../device/shelf.js";
import { holds, sync } from "../device/store.js";
import { meaning } from "./address.js";
import { setUpForms, showUnfinished } from "./games.js";
import { tellWorker } from "./keep.js";
import { whenReachable } from "./watch.js";

const RETURN_AGAIN_MS = 30_000;
const wanted = meaning(location);
const standsIn = location.pathname !== "/offline/";
let isInUse = false;

/** @type {(selector: string, name?: string) => Element | undefined} */
const ofGame = (selector, name) =>
  [...document.querySelectorAll(selector)].find((part) => part.getAttribute("data-game") === name);

function showWanted() {
  const [rules, form] = [ofGame(".rules", wanted.rules), ofGame("form", wanted.start)];
  rules?.setAttribute("open", "");
  // One who has a game of this kind to go on with should see that first.
  const hasBegun = form?.querySelector("[data-gives-up]:not([hidden])");
  if (!hasBegun) (rules ?? form)?.scrollIntoView();
  const waits = standsIn && wanted.elsewhere && !form;
  document.getElementById("needs-server")?.toggleAttribute("hidden", !waits);
}

function returnToSite() {
  tellWorker({ reachable: true });
  if (!standsIn) return location.replace("/");
  history.replaceState({ returnedAt: Date.now() }, "");
  location.reload();
}

function welcomeBack() {
  for (const part of document.querySelectorAll("[data-while]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-while") === "away");
  }
  // A page that is being read is not taken away, and one that fails by itself does not loop.
  const hasJustTried = Date.now() - (history.state?.returnedAt ?? 0) < RETURN_AGAIN_MS;
  if (standsIn && !isInUse && !hasJustTried) returnToSite();
  else sync();
}

if (wanted.table && holds(wanted.table)) location.replace(urlOf(wanted.table));
else {
  setUpForms();
  showUnfinished();
  showCardRows();
  showWanted();
  for (const change of ["pageshow", "storage"]) addEventListener(change, showUnfinished);
  for (const use of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(use, () => {
      isInUse = true;
    });
  }
  document.getElementById("return")?.addEventListener("click", returnToSite);
  whenReachable(welcomeBack);
}
