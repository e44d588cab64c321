import { WAYS_TO_PLAY } from "../../offline/addresses";
import { requireConnection } from "../../ui/require-connection";
import "./submit-once.css";

/** No event tells a page that its navigation was stopped, so a form waits this long at most. */
const LONGEST_WAIT_MS = 15_000;
/** Nor that the answer was a file, which leaves the page in place: such a form has `data-download`. */
const DOWNLOAD_WAIT_MS = 2000;

/** The forms that have been sent, each with the function that ends its wait. */
const waiting = new Map<EventTarget | null, () => void>();
/** The form that is being handed to the browser, now that the server has answered. */
let cleared: HTMLFormElement | null = null;

/** The button is not disabled: that would take its name and value out of the form, and its focus. */
function wait(form: HTMLFormElement, button: HTMLElement | null, limitMs: number): void {
  waiting.get(form)?.();
  const timer = setTimeout(release, limitMs);
  function release(): void {
    clearTimeout(timer);
    button?.removeAttribute("aria-busy");
    waiting.delete(form);
  }
  button?.setAttribute("aria-busy", "true");
  waiting.set(form, release);
}

/** The service worker answers a form for a new game with the offline table. */
function worksOffline(form: HTMLFormElement): boolean {
  const { pathname } = new URL(form.getAttribute("action") ?? "", location.href);
  return Boolean(navigator.serviceWorker?.controller) && WAYS_TO_PLAY.includes(pathname);
}

/** A form sent with no server would give way to the browser's error page, with all that was typed. */
async function sendIfConnected(form: HTMLFormElement, button: HTMLElement | null): Promise<void> {
  const connected = await requireConnection();
  // The button, whose value is part of the request, may have left the page meanwhile.
  if (!connected || button?.isConnected === false) waiting.get(form)?.();
  if (!waiting.has(form)) return;
  if (form.hasAttribute("data-download")) wait(form, button, DOWNLOAD_WAIT_MS);
  cleared = form;
  form.requestSubmit(button);
  cleared = null;
}

function refuseRepeat(event: SubmitEvent): void {
  if (!waiting.has(event.target)) return;
  // The page's other listeners have had this form once, when it was first submitted.
  event.stopImmediatePropagation();
  if (event.target !== cleared) event.preventDefault();
}

function send(event: SubmitEvent): void {
  if (event.defaultPrevented) return;
  const form = event.target as HTMLFormElement;
  wait(form, event.submitter, LONGEST_WAIT_MS);
  if (worksOffline(form)) return;
  event.preventDefault();
  void sendIfConnected(form, event.submitter);
}

/** Makes every form, present or to come, go only if the server is there, and then only once. */
export function submitOnce(): void {
  window.addEventListener("submit", refuseRepeat, { capture: true });
  // Last, to leave alone the forms that a script handles itself.
  window.addEventListener("submit", send);
  // Back may bring the page back just as it was left.
  window.addEventListener("pagehide", () => {
    for (const release of waiting.values()) release();
  });
}
