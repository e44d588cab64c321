/** How a page learns that its session has ended, and what it does then. */

/** For the tab that signed in or out to receive its new cookie. */
const COOKIE_MS = 500;

/** Has the server close a socket whose session ended while it was down, not take it for a stranger's. */
export function sessionQuery(): string {
  return document.documentElement.dataset.account ? "?signed_in" : "";
}

/** That page says what happened, or leads straight back if another tab has signed in. */
export function leaveEndedSession(): void {
  const next = location.pathname + location.search + location.hash;
  const address = `/accounts/signed-out/?${new URLSearchParams({ next })}`;
  setTimeout(() => location.replace(address), COOKIE_MS);
}
