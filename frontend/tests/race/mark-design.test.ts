import assert from "node:assert/strict";
import { test } from "node:test";
import { markDesign } from "../../src/race/mark-design";

const designs = (count: number) => Array.from({ length: count }, (_, at) => markDesign(at + 1));

test("a full room is told apart without colour", () => {
  assert.equal(new Set(designs(50).map(({ shape, fill }) => `${shape} ${fill}`)).size, 50);
});

test("with colour, so are a full club and as many former members", () => {
  assert.equal(new Set(designs(400).map((design) => JSON.stringify(design))).size, 400);
});
