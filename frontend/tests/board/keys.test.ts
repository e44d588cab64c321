import assert from "node:assert/strict";
import { test } from "node:test";
import { commandFor } from "../../src/board/keys";

const press = (code: string, key: string, held = {}) =>
  commandFor({
    code,
    key,
    ctrlKey: false,
    metaKey: false,
    altKey: false,
    shiftKey: false,
    ...held,
  });

test("column keys go by their place, whatever they type", () => {
  for (const row of ["1234567890", "&é\"'(-è_çà"]) {
    for (const [column, key] of [...row].entries()) {
      assert.deepEqual(press(`Digit${(column + 1) % 10}`, key), { column });
    }
  }
});

test("the number pad names columns, and is arrows without Num Lock", () => {
  assert.deepEqual(press("Numpad4", "4"), { column: 3 });
  assert.equal(press("Numpad4", "ArrowLeft"), "left");
});

test("letters go by what is printed, or by place on a Cyrillic keyboard", () => {
  assert.equal(press("KeyW", "z"), "undo");
  assert.equal(press("KeyD", "в"), "deal");
  assert.equal(press("KeyD", "D"), "deal");
});

test("the browser keeps its own shortcuts", () => {
  assert.equal(press("Digit1", "1", { ctrlKey: true }), null);
  assert.equal(press("KeyR", "r", { metaKey: true }), null);
  assert.equal(press("ArrowLeft", "ArrowLeft", { altKey: true }), null);
  assert.equal(press("KeyZ", "z", { ctrlKey: true }), "undo");
  assert.equal(press("KeyZ", "Z", { metaKey: true, shiftKey: true }), "redo");
});
