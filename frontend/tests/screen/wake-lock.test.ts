import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { keepAwake } from "../../src/pages/screen/tv-mode";

for (const gesture of ["click", "keydown"]) {
  test(`a wake lock that was refused is asked for on a ${gesture}, until one is held`, async () => {
    const document = new EventTarget();
    const locks: { released: boolean }[] = [];
    let allowed = false;
    async function request() {
      if (!allowed) throw new Error("NotAllowedError");
      locks.push({ released: false });
      return locks.at(-1);
    }
    for (const [name, value] of Object.entries({
      document,
      navigator: { wakeLock: { request } },
    })) {
      Object.defineProperty(globalThis, name, { value, configurable: true });
    }
    async function locksAfterGesture(): Promise<number> {
      document.dispatchEvent(new Event(gesture));
      await settled();
      return locks.length;
    }

    keepAwake();
    await settled();
    allowed = true;
    assert.equal(await locksAfterGesture(), 1);
    assert.equal(await locksAfterGesture(), 1);
    for (const lock of locks) lock.released = true;
    assert.equal(await locksAfterGesture(), 2);
  });
}
