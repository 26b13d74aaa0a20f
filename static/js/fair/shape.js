// What a record must look like before its draws can be repeated.

const CARDS = /^[2-9TJQKA][SHDC]( [2-9TJQKA][SHDC])*$/;

/**
 * The outcomes that each method can have. A roll passed off as a shuffle would often match.
 * @type {Map<unknown, RegExp>}
 */
const OUTCOMES = new Map([
  ["shuffle", CARDS],
  ["repeat", CARDS],
  ["dice", /^[1-6]( [1-6])*$/],
  ["picked", /./],
  ["copy", /^[1-6]( [1-6])*$/],
]);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => value is string} */
const isText = (value) => typeof value === "string";

/** @type {(value: unknown) => boolean} */
export const isCode = (value) => isText(value) && /^[A-Za-z0-9]{12}$/.test(value);

/**
 * @param {Record<string, unknown>} entry
 * @param {boolean} daily
 */
function malformedDraw({ chance, by, entropy = [] }, daily) {
  const outcomes = OUTCOMES.get(by);
  if (!outcomes) return "by";
  if (!isText(chance) || !outcomes.test(chance)) return "chance";
  if (!Array.isArray(entropy) || !entropy.every(isText)) return "entropy";
  // The day's deal is the same for everybody, so nothing may be mixed into it.
  return daily && entropy.length ? "entropy" : null;
}

/**
 * The first field that the check cannot work with, or null.
 * @param {unknown} record
 * @returns {string | null}
 */
export function malformedField(record) {
  if (!isObject(record) || !Array.isArray(record.log) || !record.log.every(isObject)) return "log";
  // A record with no seed has a verdict of its own, and need not say how its draws were made.
  if (record.seed == null) return null;
  if (!isText(record.seed)) return "seed";
  if (!isText(record.commitment)) return "commitment";
  if ("same_cards" in record && !isCode(record.same_cards)) return "same_cards";
  for (const [index, entry] of record.log.entries()) {
    const field = "chance" in entry && malformedDraw(entry, Boolean(record.day));
    if (field) return `log[${index}].${field}`;
  }
  return null;
}
