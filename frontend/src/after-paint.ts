/** The fallback for a hidden tab, which gets no animation frames. */
const MAX_WAIT_MS = 100;

const waiting = new Set<() => void>();
let frame = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function release(): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  // One task per job, so that the browser can handle input between jobs.
  for (const job of waiting) setTimeout(job);
  waiting.clear();
}

/** Runs `job` after the next frame is painted. A job that is queued twice runs once. */
export function afterPaint(job: () => void): void {
  if (waiting.size === 0) {
    frame = requestAnimationFrame(release);
    timer = setTimeout(release, MAX_WAIT_MS);
  }
  waiting.add(job);
}
