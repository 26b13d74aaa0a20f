// Translation. The page embeds the catalogue; English is the source and needs none.
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");
export const language = document.documentElement.lang;
const pluralRules = new Intl.PluralRules(language);

const fill = (text, details) => text.replace(/%\((\w+)\)s/g, (_, name) => details[name]);

export function gettext(message, details = {}) {
  return fill(catalogue[message] ?? message, details);
}

export function pgettext(context, message, details = {}) {
  return fill(catalogue[`${context}\u0004${message}`] ?? message, details);
}

// The count is available to the message as `n`.
export function ngettext(one, many, n, details = {}) {
  const form = pluralRules.select(Math.abs(n));
  const translated = catalogue[one]?.[{ one: 0, few: 1 }[form] ?? 2];
  return fill(translated ?? (form === "one" ? one : many), { n, ...details });
}
