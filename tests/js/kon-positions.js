// What Kon's board makes of the positions on standard input, for the rules' tests to judge.
import { readFileSync } from "node:fs";
import { flipRisk, predict, previews } from "../../static/games/kon/rules.js";
import { tip } from "../../static/games/kon/tips.js";

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ view, legal }) => ({
  previews: previews(view, legal).map((one) => ({ ...one, predicted: predict(view, one.move) })),
  risk: flipRisk(view),
  tip: tip(view, legal).move ?? null,
}));
process.stdout.write(JSON.stringify(answers));
