import assert from "node:assert/strict";
import { test } from "node:test";
import { ServerClock } from "../../src/net/server-clock";

test("the quickest round trip sets the offset", () => {
  const clock = new ServerClock();
  clock.record(0, 5010, 20);
  clock.record(100, 5850, 900);
  assert.equal(clock.now(1000), 6000);
});

test("samples from before the device slept are dropped", () => {
  const clock = new ServerClock();
  clock.record(0, 5010, 20);
  clock.record(100, 65_150, 200);
  assert.equal(clock.now(1000), 66_000);
});
