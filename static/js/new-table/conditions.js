// Which of the form's fields count, by the rules of `SHOWN_WHEN` in games/forms.py.

/** @typedef {Record<string, Record<string, string[]>>} Conditions */

/**
 * @param {string} name
 * @param {Conditions} conditions
 * @param {(name: string) => string} read A field's value, or "" if there is no such field.
 * @returns {boolean}
 */
export function counts(name, conditions, read) {
  return Object.entries(conditions[name] ?? {}).every(([other, values]) =>
    values.includes(counts(other, conditions, read) ? read(other) : ""),
  );
}
