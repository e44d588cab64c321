/** Asking the worker for something, and following it until it answers. */
import type { ErrorCode, JobAnswer, JobReport } from "../protocol.generated";

const POLL_MS = 600;
const MOST_MISSES = 20;

export const QUEUED: JobReport = {
  status: "waiting",
  error: null,
  started: false,
  percent: 0,
  findings: null,
  coaching: null,
};

/** Posts `form` to `address`. The last report is "done" or "failed", whatever the network does. */
export async function followJob(
  address: string,
  form: FormData,
  onReport: (report: JobReport) => void,
): Promise<void> {
  const fail = (error?: ErrorCode | null) =>
    onReport({ ...QUEUED, status: "failed", error: error ?? "unavailable" });
  onReport(QUEUED);
  const asked = await fetchJson<JobAnswer>(address, { method: "POST", body: form });
  if (!asked?.url) return fail(asked?.error);
  for (let misses = 0; misses < MOST_MISSES; ) {
    const report = await fetchJson<JobReport>(asked.url);
    misses = report?.status ? 0 : misses + 1;
    if (report?.status) {
      onReport(report);
      if (report.status !== "waiting") return;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  fail();
}

async function fetchJson<Answer>(address: string, init?: RequestInit): Promise<Answer | null> {
  try {
    return (await (await fetch(address, init)).json()) as Answer;
  } catch {
    return null;
  }
}
