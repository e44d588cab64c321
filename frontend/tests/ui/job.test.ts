import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { followJob, type Job, QUEUED } from "../../src/ui/job";
import { failureText } from "../../src/ui/job-progress";

const NO_NETWORK = null;

/** Every report of a job whose requests get these answers in turn. */
async function reportsOf(context: TestContext, ...answers: (Response | null)[]): Promise<Job[]> {
  context.mock.method(globalThis, "fetch", async () => answers.shift() ?? Promise.reject());
  context.mock.method(globalThis, "setTimeout", (resume: () => void) => resume());
  const reports: Job[] = [];
  await followJob("/coach/", new FormData(), (report) => reports.push(report));
  return reports;
}

const page = (status: number, headers = {}) => new Response("<html>", { status, headers });

for (const [cause, answer, text] of [
  ["no network", NO_NETWORK, /^No connection/],
  ["a proxy that has lost the server", page(502), /^No connection/],
  ["the server's own busy page", page(503, { "Retry-After": "5" }), /server is busy/],
  ["a page that is out of date", page(403), /Reload the page/],
  [
    "a refusal with a code",
    Response.json({ error: "host_only" }, { status: 403 }),
    /Only the host/,
  ],
] as const) {
  test(`a job that meets ${cause} says so`, async (context) => {
    const last = (await reportsOf(context, answer)).at(-1) as Job;
    assert.equal(last.status, "failed");
    assert.match(failureText(last) ?? "", text);
  });
}

test("a break while a job runs is shown, keeps its progress, and does not end it", async (context) => {
  const running = Response.json({ ...QUEUED, started: true, percent: 40 });
  const done = Response.json({ ...QUEUED, status: "done" });
  const reports = await reportsOf(
    context,
    Response.json({ url: "/1/" }),
    running,
    NO_NETWORK,
    done,
  );
  const [broken, last] = reports.slice(-2);
  assert.deepEqual([broken?.unreachable, broken?.percent, broken?.error], [true, 40, null]);
  assert.deepEqual([last?.status, last?.unreachable], ["done", undefined]);
});

test("a break that lasts ends the job with no connection", async (context) => {
  const reports = await reportsOf(context, Response.json({ url: "/1/" }));
  assert.match(failureText(reports.at(-1) as Job) ?? "", /^No connection/);
});
