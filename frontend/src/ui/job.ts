/** Starts a background job on the server, and polls it until it ends. */
import { NoConnection, request } from "../net/request";
import type { ErrorCode, JobAnswer, JobReport } from "../protocol.generated";

const POLL_MS = 600;
const MAX_FAILURES = 20;
/** For error pages, which carry no error code. */
const ERRORS_BY_STATUS: Record<number, ErrorCode> = {
  403: "malformed", // a stale CSRF token, which a reload fixes
  404: "not_found",
  429: "too_fast",
};

/** The server's last report. `unreachable` is set while the connection is down. */
export type Job = JobReport & { unreachable?: boolean };

export type Failure = { error: ErrorCode; unreachable: boolean };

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
  onReport: (report: Job) => void,
): Promise<void> {
  const fail = (failure: Failure) => onReport({ ...QUEUED, status: "failed", ...failure });
  let last = QUEUED;
  onReport(last);
  const asked = await ask<JobAnswer>(address, { method: "POST", body: form });
  if ("unreachable" in asked) return fail(asked);
  if (!asked.url) return fail({ error: asked.error ?? "unavailable", unreachable: false });
  for (let failures = 0; ; ) {
    const answer = await ask<JobReport>(asked.url);
    if ("unreachable" in answer) {
      if (++failures === MAX_FAILURES) return fail(answer);
      onReport({ ...last, unreachable: answer.unreachable });
    } else {
      failures = 0;
      last = answer;
      onReport(last);
      if (last.status !== "waiting") return;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

/** Fetches JSON, and never throws. An answer with no content is an empty object. */
export async function ask<Answer>(address: string, init?: RequestInit): Promise<Answer | Failure> {
  let status = 0;
  try {
    const response = await request(address, init);
    status = response.status;
    const answer = status === 204 ? {} : await response.json();
    if (response.ok) return answer as Answer;
    return { error: answer.error ?? ERRORS_BY_STATUS[status] ?? "unavailable", unreachable: false };
  } catch (fault) {
    const unreachable = fault instanceof NoConnection;
    return { error: ERRORS_BY_STATUS[status] ?? "unavailable", unreachable };
  }
}
