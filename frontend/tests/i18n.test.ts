import assert from "node:assert/strict";
import { test } from "node:test";
import { gettext, interpolate, ngettext, pgettext } from "../src/i18n";

test("without a catalogue the English source is used", () => {
  assert.equal(gettext("Deal"), "Deal");
  assert.equal(gettext("Move %(move)s", { move: 3 }), "Move 3");
  assert.equal(pgettext("rank", "K"), "K");
  assert.deepEqual(
    [0, 1, 2].map((count) => ngettext("%(count)s card", "%(count)s cards", count)),
    ["0 cards", "1 card", "2 cards"],
  );
});

test("a loaded catalogue translates", (t) => {
  Object.assign(globalThis, { gettext: (message: string) => ({ Deal: "Piocher" })[message] });
  t.after(() => Reflect.deleteProperty(globalThis, "gettext"));
  assert.equal(gettext("Deal"), "Piocher");
});

test("a value that looks like a placeholder stays text", () => {
  assert.equal(interpolate("%(a)s, %(b)s", { a: "%(b)s $&", b: 0 }), "%(b)s $&, 0");
});
