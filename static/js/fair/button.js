// The button that checks a game's deals, and its verdict in words.
import { gettext } from "../i18n.js";
import { witnessed } from "./witness.js";

function verdict({ fault, number, drawn, picked, mixed }, record, seen) {
  const details = { number: number + 1, drawn, mixed };
  if (fault === "no-seed") return ["open", gettext("There is no seed to check against: it is revealed when the game ends.")];
  if (fault === "commitment") return ["broken", gettext("The check failed: the secret is not the one that was promised before the game.")];
  if (fault === "entropy") return ["broken", gettext("The check failed: deal %(number)s leaves out your browser's randomness.", details)];
  if (fault) return ["broken", gettext("The check failed: deal %(number)s does not follow from the secret.", details)];
  if (picked) return ["open", gettext("The server picked this deal itself, and mixed in nothing from players. It cannot be repeated here.")];
  return ["sound", [
    gettext("It all matches. Shuffles and rolls repeated: %(drawn)s.", details),
    seen ? gettext("The secret matches the fingerprint that this browser saw during play.") : gettext("This browser did not see the game, so the fingerprint is the record's own."),
    mixed ? gettext("With your browser's randomness: %(mixed)s.", details) : "",
    record.day ? gettext("The server picks the day's secret, and mixes in nothing from players.") : "",
  ].join(" ")];
}

export function offerCheck(fetchRecord, code) {
  const button = document.querySelector("[data-checks-deals]");
  const output = document.querySelector(".verdict");
  button?.addEventListener("click", async () => {
    try {
      const [record, { check }] = await Promise.all([fetchRecord(), import("./check.js")]);
      const seen = witnessed(code ?? record.id);
      [output.dataset.verdict, output.textContent] = verdict(check(record, seen), record, seen);
    } catch (error) {
      [output.dataset.verdict, output.textContent] = ["open", error.message];
    }
    output.scrollIntoView({ block: "nearest" });
  });
}
