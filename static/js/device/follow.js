// Every page sends what the device has played. The means are fetched only if it holds a game.

/** @type {Promise<typeof import("./upkeep.js")> | undefined} */
let loaded;

function look() {
  try {
    if (!Object.keys(localStorage).some((key) => key.startsWith("held-game:"))) return;
  } catch {
    return;
  }
  loaded ??= import("./upkeep.js");
  loaded.then(
    ({ sync }) => sync(),
    () => (loaded = undefined),
  );
}

look();
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => persisted && look());
document.addEventListener("visibilitychange", () => document.hidden || look());
