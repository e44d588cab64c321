import assert from "node:assert/strict";
import { test } from "node:test";
import { clearTop } from "../../src/board/note-placement";

const TABLE_HEIGHT = 600;
const noteAt = (y: number) => ({ x: 20, y, width: 300, height: 50 });
const banner = (y: number, height: number, x = 10) => ({ x, y, width: 340, height });

test("a note stays where it is wanted unless something lies over that place", () => {
  const elsewhere = [banner(500, 40), banner(370, 40, 400), banner(380, 0)];
  assert.equal(clearTop(noteAt(370), TABLE_HEIGHT, elsewhere), 370);
});

test("a note goes to the nearer side of a banner, and past several that leave no gap for it", () => {
  assert.equal(clearTop(noteAt(370), TABLE_HEIGHT, [banner(400, 100)]), 344);
  assert.equal(clearTop(noteAt(10), TABLE_HEIGHT, [banner(12, 60)]), 78);
  assert.equal(clearTop(noteAt(480), TABLE_HEIGHT, [banner(380, 40), banner(430, 140)]), 324);
});

test("a note that would hang off the table is brought back onto it", () => {
  assert.equal(clearTop(noteAt(580), TABLE_HEIGHT, []), 550);
  assert.equal(clearTop(noteAt(-20), TABLE_HEIGHT, []), 0);
});
