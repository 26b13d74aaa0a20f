import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { faultsInScript, faultsInStyles, namesDefinedIn } from "./floor.js";

const STATIC = new URL("../../static/", import.meta.url);
// iOS has push from 16.4 on, and these scripts ask first whether the browser has it.
const OPTIONAL = /(notifications\/push|service-worker)\.js$/;

const served = (ending) =>
  readdirSync(STATIC, { recursive: true })
    .filter((name) => name.endsWith(ending) && !OPTIONAL.test(name))
    .map((name) => [name, readFileSync(new URL(name, STATIC), "utf8")]);
const found = (files, check) =>
  files.flatMap(([name, text]) => check(text).map((fault) => `${name}: ${fault}`));

test("every style sheet works in the oldest supported browsers", () => {
  assert.deepEqual(found(served(".css"), faultsInStyles), []);
});

test("every script does", () => {
  const scripts = served(".js");
  const ours = new Set(scripts.flatMap(([, text]) => namesDefinedIn(text)));
  assert.deepEqual(
    found(scripts, (text) => faultsInScript(text, ours)),
    [],
  );
});

test("the check knows what is too new", () => {
  const styles = `a:has(b) { --ink: light-dark(#000, #fff); grid-template-rows: subgrid; & i { top: 1lh; } }
    @media (width > 1px) { a { top: 1dvh; } } @supports selector(:has(a)) { a::details-content { top: 0; } }`;
  assert.deepEqual(faultsInStyles(styles), [
    ":has",
    "light-dark()",
    "grid-template-rows: subgrid",
    "nesting",
    "lh",
    "range query",
  ]);
  const script =
    "a.checkVisibility(); a.showPopover?.(); Object.groupBy(a); /(?<=a)b/; a.toSorted();";
  assert.deepEqual(faultsInScript(script), ["checkVisibility", "groupBy", "lookbehind"]);
});
