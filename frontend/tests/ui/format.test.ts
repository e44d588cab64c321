import assert from "node:assert/strict";
import { test } from "node:test";
import { formatClock, formatDuration, formatMoment } from "../../src/ui/format";

test("a clock never rounds up, and shows hours only when there are some", () => {
  const readings = [-5, 7999, 754_000, 3_723_000].map(formatClock);
  assert.deepEqual(readings, ["0:00", "0:07", "12:34", "1:02:03"]);
});

test("a duration leaves out its empty units", () => {
  const words = [0, 45_000, 600_000, 5_400_000].map(formatDuration).join(", ");
  assert.equal(words.replaceAll("\u00a0", " "), "0 s, 45 s, 10 min, 1 h 30 min");
});

test("French writes the first of a month as an ordinal", (t) => {
  const page = {
    document: { documentElement: { lang: "fr" } },
    navigator: { languages: ["fr-FR"] },
    pgettext: () => "1er",
  };
  for (const [name, value] of Object.entries(page)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
    t.after(() => Reflect.deleteProperty(globalThis, name));
  }
  assert.match(
    formatMoment(new Date(2026, 11, 1, 1, 1).getTime()),
    /^mardi 1er décembre\D+0?1:01$/,
  );
  assert.match(formatMoment(new Date(2026, 11, 11).getTime()), /^vendredi 11 décembre/);
});
