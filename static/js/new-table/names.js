// The list of names in the field of whom to challenge.

/** @param {string} text */
const namesIn = (text) => text.split(/[\s,;@]+/).filter(Boolean);

/** @type {(first: string, second: string) => boolean} */
const same = (first, second) => first.toLowerCase() === second.toLowerCase();

/** @type {(text: string, name: string) => boolean} */
export const hasName = (text, name) => namesIn(text).some((other) => same(other, name));

/**
 * Add the name or take it out. In a full list it replaces the earliest.
 * @param {string} text
 * @param {string} name
 * @param {number} most
 */
export function toggleName(text, name, most) {
  const others = namesIn(text).filter((other) => !same(other, name));
  return (hasName(text, name) ? others : [...others, name].slice(-most)).join(", ");
}
