// What Kon's board makes of the positions on standard input, for the rules' tests to judge.
import { readFileSync } from "node:fs";
import { flipRisk, predict, previews, toppleRisk } from "../../static/games/kon/rules.js";

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ view, legal }) => ({
  previews: previews(view, legal).map((one) => ({ ...one, predicted: predict(view, one.move) })),
  risk: flipRisk(view),
  toppled: Object.fromEntries(
    legal
      .filter((move) => new RegExp(`^(flip|play ..|rollback .. ${view.seat})$`).test(move))
      .map((move) => [move, toppleRisk(view, move)]),
  ),
}));
process.stdout.write(JSON.stringify(answers));
