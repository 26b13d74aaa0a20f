// Names for narrow places.

/**
 * At most `letters` characters each, and no two alike.
 * @param {string[]} names
 * @param {number} letters
 */
export function shortNames(names, letters) {
  const cut = names.map((name) => shorten([...name], letters));
  const told = cut.map((short, index) => {
    const twins = names.filter((name, other) => cut[other] === short && name !== names[index]);
    return twins.length ? tellApart([...names[index]], twins, letters) : short;
  });
  return told.map((short, index) => {
    if (told.indexOf(short) === told.lastIndexOf(short)) return short;
    const number = told.slice(0, index + 1).filter((other) => other === short).length;
    return `${shorten([...names[index]], letters - 1)}${number}`;
  });
}

/** @type {(name: string[], letters: number) => string} */
function shorten(name, letters) {
  if (name.length <= letters) return name.join("");
  const words = name.join("").split(/[\s_-]+/);
  // A guest is known by the number, and anybody else by the first word.
  const known = words.find((word) => /^\d{4}$/.test(word)) ?? words[0];
  const length = [...known].length;
  return length >= 3 && length <= letters ? known : `${name.slice(0, letters - 1).join("")}…`;
}

/**
 * The beginning, and then the part where the name differs from the others.
 * @type {(name: string[], others: string[], letters: number) => string}
 */
function tellApart(name, others, letters) {
  if (name.length <= letters) return name.join("");
  const differs = (/** @type {string} */ other) =>
    name.findIndex((letter, index) => letter !== [...other][index]);
  const tail = Math.max(1, Math.floor((letters - 1) / 2));
  const places = others.map(differs).map((at) => (at < 0 ? name.length : at));
  const from = Math.min(Math.max(...places), name.length - tail);
  return `${name.slice(0, letters - 1 - tail).join("")}…${name.slice(from, from + tail).join("")}`;
}
