/** Puts work off until the next frame is on screen, so that the frame shows the answer to an input. */

/** A hidden tab gets no frames. */
const LONGEST_WAIT_MS = 100;

const waiting = new Set<() => void>();
let frame = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function release(): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  // A task each, in order, so that an input can come in between.
  for (const job of waiting) setTimeout(job);
  waiting.clear();
}

/** A job that is already waiting keeps its place, and runs once. */
export function afterPaint(job: () => void): void {
  if (waiting.size === 0) {
    frame = requestAnimationFrame(release);
    timer = setTimeout(release, LONGEST_WAIT_MS);
  }
  waiting.add(job);
}
