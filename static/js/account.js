// Keeps a page true to who is signed in on this device.
import { page } from "./page.js";
import { request } from "./requests.js";

const LEAVING_MS = 30_000;
const player = () => document.cookie.match(/(?:^|; )player=(\w+)/)?.[1] ?? "";
const { reader } = document.body.dataset;
let shown = reader ? player() : "";
let wasSignedIn = false;
let leavesAt = -Infinity;

function startOver() {
  // The answer to a form may be bringing new cookies.
  if (performance.now() - leavesAt < LEAVING_MS) return;
  shown = "";
  document.body.style.visibility = "hidden";
  location.replace(location.pathname + location.search);
}

function look() {
  const now = player();
  // A guest who has signed in is still the same person.
  if (shown.startsWith("g") && now.startsWith("u")) shown = now;
  if (shown && shown !== now) startOver();
}

for (const leaving of ["submit", "beforeunload"]) {
  addEventListener(leaving, (event) => {
    if (!event.defaultPrevented) leavesAt = performance.now();
  });
}
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) leavesAt = -Infinity;
  look();
});
document.addEventListener("visibilitychange", () => document.hidden || look());
page.onLoss(look);
page.on("hello", ({ signed_in }) => {
  // The session was ended from another device, so no cookie here has changed.
  if (wasSignedIn && !signed_in && shown.startsWith("u")) startOver();
  else look();
  wasSignedIn = signed_in;
});

// accounts/home_screen.py gives the ticket. A link opened in a browser's tab must sign nobody in.
const ticket = new URLSearchParams(location.search).get("guest");
if (ticket) {
  history.replaceState(null, "", location.pathname);
  if (reader === "nobody" && "standalone" in navigator && navigator.standalone) {
    request("/home-screen/", new URLSearchParams({ ticket })).then(startOver, () => {});
  }
}
