/** Keeps the parts of a page that are marked `data-live` as the server would now send them. */
const REFRESH_MS = 6000;

/** What to compare a part by. Its markup will not do, since the CSRF token changes every time. */
function digest(part: Element): string {
  return [part.textContent, ...[...part.querySelectorAll("a")].map((link) => link.pathname)].join();
}

async function refreshLists(parts: Element[]): Promise<void> {
  const response = await fetch(location.pathname + location.search);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh || digest(fresh) === digest(part) || part.contains(document.activeElement)) continue;
    part.replaceChildren(...fresh.childNodes);
  }
}

export function keepListsFresh(afterRefresh?: () => void): void {
  const parts = [...document.querySelectorAll("[data-live]")];
  // A list that could not be fetched stays as it is until the next time.
  const refresh = () => document.hidden || refreshLists(parts).then(afterRefresh, () => {});
  setInterval(refresh, REFRESH_MS);
}
