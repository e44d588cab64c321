import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

// Imported at run time, since these modules load native code and cannot be bundled.
const { oldest } = await import(pathToFileURL("tools/browsers.js").href);
const { tooNew } = await import(pathToFileURL("tools/compatibility.js").href);

test("a feature that a supported browser lacks is named, with the browser", () => {
  const found = {
    "a.css": [
      [".a{color:light-dark(red,blue)}", /^light-dark\(\) is missing from chrome 111/],
      [".a:popover-open{color:red}", /^:popover-open is missing from .*firefox 121/],
      [".a{anchor-name:--b}", /^anchor-name is missing from .*safari 16.4/],
      ["@supports (a:b){.a{top:0}}.b{anchor-name:--b}", /^anchor-name is missing/],
      ["@starting-style{.a{opacity:0}}", /^@starting-style is missing/],
    ],
    "a.js": [
      ["let a=Object.groupBy(b,c)", /^Object.groupBy is missing/],
      ["a=URL.parse(b)", /^URL.parse is missing/],
      ["requestIdleCallback(a)", /^requestIdleCallback is missing from .*safari/],
    ],
  } as const;
  for (const [path, samples] of Object.entries(found)) {
    for (const [text, fault] of samples) assert.match(tooNew(path, text).join(), fault);
  }
});

test("features that they all have, or that a page can do without, pass", () => {
  assert.deepEqual(tooNew("a.css", ".a:has(b){height:1dvh;scrollbar-width:none}"), []);
  assert.deepEqual(tooNew("a.css", "@supports (anchor-name:--b){.a{anchor-name:--b}}"), []);
  assert.deepEqual(tooNew("a.js", "structuredClone(Object.hasOwn(a,b));navigator.share"), []);
});

test("the manual names the browsers that the build checks", () => {
  const { chrome, edge, firefox, safari, ios_saf: ios } = oldest;
  assert.deepEqual([edge, ios], [chrome, safari]);
  const sentence = `Chrome or Edge ${chrome}, Firefox ${firefox}, or Safari ${safari}`;
  assert.ok(readFileSync("../docs/players/playing.md", "utf8").includes(sentence), sentence);
});
