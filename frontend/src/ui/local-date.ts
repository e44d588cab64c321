/** Keeps a page that shows "today" on the browser's own date. */

const YEAR_SECONDS = 365 * 24 * 3600;

/** Tells the server this browser's time zone. Returns whether that is news to it. */
export function rememberZone(): boolean {
  const cookie = `spider_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  const wasSet = isSet();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  return !wasSet && isSet();
}

function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Reloads if the server took today for another date, and when the player is back on a new day. */
export function followLocalDate(): void {
  const shown = document.querySelector<HTMLElement>("[data-today]")?.dataset.today;
  const openedOn = localDate();
  if (rememberZone() && shown && shown !== openedOn) location.reload();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || localDate() === openedOn) return;
    rememberZone();
    location.reload();
  });
}
