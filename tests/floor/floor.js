// What a style sheet or a script uses that the oldest supported browsers lack, by MDN's data.
import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { parse as parseStyles, walk } from "css-tree";

const known = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const FLOOR = { safari_ios: 16, chrome: 110, firefox: 115 };

// Without these a page only looks plainer, or a prefixed twin stands beside them.
const HARMLESS = new Set([
  "-webkit-box-orient",
  "-webkit-line-clamp",
  "-webkit-tap-highlight-color",
  "-webkit-text-size-adjust",
  "accent-color",
  "backdrop-filter",
  "cursor",
  "outline",
  "print-color-adjust",
  "resize",
  "scrollbar-color",
  "scrollbar-width",
  "text-wrap",
  "user-select",
]);

function isSupported(feature) {
  return Object.entries(FLOOR).every(([browser, floor]) =>
    [feature.__compat.support[browser]].flat().some((since) => {
      const version = (text) => Number.parseFloat(String(text).replace("≤", ""));
      const removed = since.version_removed && version(since.version_removed) <= floor;
      const plain = !since.flags && !since.prefix && !since.alternative_name;
      return plain && !removed && version(since.version_added) <= floor;
    }),
  );
}

const isMissing = (feature) => Boolean(feature?.__compat) && !isSupported(feature);

function typeNamed(name, types = known.css.types) {
  if (Object.hasOwn(types, name)) return types[name];
  const families = Object.entries(types).filter(([key]) => key !== "__compat");
  return families.map(([, family]) => typeNamed(name, family)).find(Boolean);
}

export function faultsInStyles(text) {
  const faults = new Set();
  const { properties, selectors, "at-rules": atRules } = known.css;
  walk(parseStyles(text, { parseCustomProperty: true }), function visit(node) {
    const check = (feature, name) => isMissing(feature) && faults.add(name);
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Atrule") check(atRules[node.name], `@${node.name}`);
    if (node.type === "Function") check(typeNamed(node.name), `${node.name}()`);
    if (node.type.startsWith("Pseudo")) check(selectors[node.name], `:${node.name}`);
    if (node.type === "Dimension") check(known.css.types.length[node.unit], node.unit);
    if (node.type === "FeatureRange" && this.atrule.name === "media") faults.add("range query");
    if ((node.type === "Rule" && this.rule) || node.type === "NestingSelector")
      faults.add("nesting");
    if (node.type !== "Declaration" || HARMLESS.has(node.property)) return;
    check(properties[node.property], node.property);
    for (const { name } of node.value.children ?? []) {
      check(properties[node.property]?.[name], `${node.property}: ${name}`);
    }
  });
  return [...faults];
}

const owners = { ...known.api, ...known.javascript.builtins };
// A call names no type, so a method is missing only if every method of that name is.
const methods = new Map();
for (const members of Object.values(owners)) {
  for (const [name, feature] of Object.entries(members)) {
    if (feature.__compat) methods.set(name, methods.get(name) || isSupported(feature));
  }
}

function* nodesOf(node) {
  if (node?.type) yield node;
  for (const child of Object.values(node ?? {})) {
    if (typeof child === "object" && !(child instanceof RegExp)) yield* nodesOf(child);
  }
}

/** A call with `?.` has looked before it leaps. `ours` are the names that the site defines. */
export function faultsInScript(text, ours = new Set()) {
  const faults = new Set();
  for (const node of nodesOf(parseScript(text, { ecmaVersion: 2022, sourceType: "module" }))) {
    if (node.type === "StaticBlock") faults.add("static block");
    if (/\(\?<[=!]/.test(node.regex?.pattern)) faults.add("lookbehind");
    if (!node.callee || node.optional) continue;
    const { name, object, property, optional } = node.callee;
    if (name && !ours.has(name) && isMissing(owners[name] ?? known.api.Window[name]))
      faults.add(name);
    if (!property || optional || node.callee.computed || property.type !== "Identifier") continue;
    const owner = Object.hasOwn(owners, object.name) ? owners[object.name] : null;
    const asStatic = owner?.[`${property.name}_static`] ?? owner?.[property.name];
    const unknown = methods.get(property.name) === false && !ours.has(property.name);
    if (owner ? isMissing(asStatic) : unknown) faults.add(property.name);
  }
  return [...faults];
}

export function namesDefinedIn(text) {
  const nodes = [...nodesOf(parseScript(text, { ecmaVersion: 2022, sourceType: "module" }))];
  return nodes.map((node) => (node.key ?? node.id)?.name).filter(Boolean);
}
