/** Time for the tab that signed in or out to receive its new cookie. */
const COOKIE_MS = 500;

/** Asks the server to close a socket whose session has ended, rather than treat it as a guest's. */
export function sessionQuery(): string {
  return document.documentElement.dataset.account ? "?signed_in" : "";
}

/** Goes to the signed-out page, which comes straight back if another tab has signed in. */
export function leaveEndedSession(): void {
  const next = location.pathname + location.search + location.hash;
  const address = `/accounts/signed-out/?${new URLSearchParams({ next })}`;
  setTimeout(() => location.replace(address), COOKIE_MS);
}
