import assert from "node:assert/strict";
import { test } from "node:test";
import { nameOf } from "../../src/race/mark";
import { playerName } from "../../src/ui/format";

test("a bot account is labelled, and so is its ghost", () => {
  const bot = { name: "Arachne", kind: "account", bot: true } as const;
  assert.equal(playerName(bot), "Arachne (bot)");
  assert.equal(nameOf(bot), "Arachne (bot)");
  assert.equal(nameOf(bot, true), "Ghost of Arachne (bot)");
  assert.equal(nameOf({ name: "Ann", kind: "account" }), "Ann");
});
