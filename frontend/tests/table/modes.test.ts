import assert from "node:assert/strict";
import { test } from "node:test";
import { asksBeforeDeal } from "../../src/table/modes";

test("the question before a deal is asked if it was chosen, but in no kind of race", () => {
  const modes = ["solo", "daily", "race", "sprint", "anytime"] as const;
  const asking = (warn_before_deal: boolean) =>
    modes.filter((mode) => asksBeforeDeal(mode, { warn_before_deal }));
  assert.deepEqual(asking(true), ["solo", "daily"]);
  assert.deepEqual(asking(false), []);
});
