import "./submit-once.css";

/** No event tells a page that its navigation was stopped, so a form waits this long at most. */
const LONGEST_WAIT_MS = 15_000;
/** Nor that the answer was a file, which leaves the page in place: such a form has `data-download`. */
const DOWNLOAD_WAIT_MS = 2000;

/** The forms that have been sent, each with the function that ends its wait. */
const waiting = new Map<EventTarget | null, () => void>();

/** The button is not disabled: that would take its name and value out of the form, and its focus. */
function wait(form: HTMLFormElement, button: HTMLElement | null): void {
  const downloads = form.hasAttribute("data-download");
  const timer = setTimeout(release, downloads ? DOWNLOAD_WAIT_MS : LONGEST_WAIT_MS);
  function release(): void {
    clearTimeout(timer);
    button?.removeAttribute("aria-busy");
    waiting.delete(form);
  }
  button?.setAttribute("aria-busy", "true");
  waiting.set(form, release);
}

function refuseRepeat(event: SubmitEvent): void {
  if (!waiting.has(event.target)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Makes every form, present or to come, wait for its answer before it can be sent again. */
export function submitOnce(): void {
  window.addEventListener("submit", refuseRepeat, { capture: true });
  // Last, to leave alone the forms that a script handles itself.
  window.addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
    if (!defaultPrevented) wait(target as HTMLFormElement, submitter);
  });
  // Back may bring the page back just as it was left.
  window.addEventListener("pagehide", () => {
    for (const release of waiting.values()) release();
  });
}
