import { PLAY_PATHS } from "../../offline/paths";
import { requireConnection } from "../../ui/require-connection";
import "./submit-once.css";

/** No event reports a cancelled navigation, so a form is unblocked after this long. */
const MAX_WAIT_MS = 15_000;
/** No event reports a download either, so a form with `data-download` is unblocked sooner. */
const DOWNLOAD_WAIT_MS = 2000;

/** The forms that have been sent, each with the function that unblocks it. */
const waiting = new Map<EventTarget | null, () => void>();
/** The form being resubmitted after a successful connection check. */
let cleared: HTMLFormElement | null = null;

/** The button is not disabled, since that would drop its value from the form and lose the focus. */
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

/** The service worker answers the new-game form even when the server is down. */
function worksOffline(form: HTMLFormElement): boolean {
  const { pathname } = new URL(form.getAttribute("action") ?? "", location.href);
  return Boolean(navigator.serviceWorker?.controller) && PLAY_PATHS.includes(pathname);
}

/** Checks the connection first, since the browser's error page would lose everything typed. */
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
  // The page's other listeners already saw this form when it was first submitted.
  event.stopImmediatePropagation();
  if (event.target !== cleared) event.preventDefault();
}

function send(event: SubmitEvent): void {
  if (event.defaultPrevented) return;
  const form = event.target as HTMLFormElement;
  wait(form, event.submitter, MAX_WAIT_MS);
  if (worksOffline(form)) return;
  event.preventDefault();
  void sendIfConnected(form, event.submitter);
}

/** Makes every form submit only once, and only if the server can be reached. */
export function submitOnce(): void {
  window.addEventListener("submit", refuseRepeat, { capture: true });
  // This listener runs last, so it can skip forms that a script has handled.
  window.addEventListener("submit", send);
  // Unblock the forms, since Back may restore the page exactly as it was left.
  window.addEventListener("pagehide", () => {
    for (const release of waiting.values()) release();
  });
}
