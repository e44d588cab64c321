import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Play } from "../../src/board/types";
import { Evaluation } from "../../src/pages/replay/evaluation";
import { Variations } from "../../src/pages/replay/variations";
import type { StudyPage } from "../../src/protocol.generated";

type Form = Map<string, string>;

const ONE: Play = ["move", 0, 1, 1];
const OTHER: Play = ["move", 2, 1, 3];

/** A page whose timers and requests wait for the test. */
function openPage(context: TestContext) {
  const document = { getElementById: () => [] };
  Object.assign(globalThis, { window: globalThis, document, FormData: Map });
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(performance, "now", () => Date.now());
  const waiting: { form: Form | undefined; answer(response: Response | null): void }[] = [];
  context.mock.method(
    globalThis,
    "fetch",
    (_: string, { body }: { body?: Form }) =>
      new Promise((answer) => waiting.push({ form: body, answer })),
  );
  async function pass(ms = 0): Promise<void> {
    context.mock.timers.tick(ms);
    await new Promise(setImmediate);
  }
  /** Answers the oldest request with JSON, or loses it, and gives its form. */
  async function answer(json: object | null) {
    const [request] = waiting.splice(0, 1);
    assert.ok(request, "nothing was asked");
    request.answer(json && ({ ok: true, status: 200, json: async () => json } as Response));
    await pass();
    return request.form;
  }
  const data = { variations: [], subject: { game: "g" } } as unknown as StudyPage;
  return { waiting, pass, answer, variations: new Variations(data) };
}

test("variations are saved one at a time, but all at once when the page closes", async (context) => {
  const { variations, waiting, pass, answer } = openPage(context);
  for (const step of [0, 1, 2]) variations.holding(step, [ONE]);
  await pass(1000);
  assert.equal(waiting.length, 1);
  variations.saveAtOnce();
  for (const step of ["0", "1", "2"]) assert.equal((await answer({}))?.get("step"), step);
  assert.deepEqual([waiting.length, variations.saved], [0, true]);
});

test("a note is sent until it is saved, and not with later moves", async (context) => {
  const { variations, pass, answer } = openPage(context);
  variations.change(variations.holding(0, [ONE]), { note: "Mine" });
  await pass(1000);
  await answer(null);
  assert.ok(variations.failure?.unreachable);
  variations.save();
  await pass();
  assert.equal((await answer({}))?.get("note"), "Mine");
  variations.holding(0, [ONE, OTHER]);
  await pass(1000);
  assert.equal((await answer({}))?.has("note"), false);
});

const NOTHING_YET = { outlook: null, depth: 0, depths: 4, goes_on: true };
const DONE = { outlook: { chance: 0.5, lines: [] }, depth: 4, depths: 4, goes_on: false };

test("a late worker is reported, and its answer is still shown when it comes", async (context) => {
  const { pass, answer } = openPage(context);
  const evaluation = new Evaluation();
  evaluation.follow("position");
  for (const report of [NOTHING_YET, NOTHING_YET]) {
    await pass(20_000);
    await answer(report);
  }
  assert.equal(evaluation.failure?.error, "unavailable");
  await pass(20_000);
  await answer(DONE);
  assert.deepEqual([evaluation.failure, evaluation.report], [null, DONE]);
});

test("a search that another tab stopped is not awaited for ever, and resumes", async (context) => {
  const { waiting, pass, answer } = openPage(context);
  const evaluation = new Evaluation();
  evaluation.follow("position");
  await pass(1000);
  await answer({ ...NOTHING_YET, goes_on: false });
  assert.equal(evaluation.failure?.error, "unavailable");
  evaluation.resume();
  await pass(1000);
  await answer(DONE);
  evaluation.resume();
  await pass(1000);
  assert.deepEqual([evaluation.failure, waiting.length], [null, 0]);
});
