/** What a template wrote with `json_script`. */
export function pageData<Data>(id: string): Data {
  return JSON.parse(byId(id).textContent ?? "") as Data;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Whether the visitor has yet to finish a game. */
export function isNewcomer(): boolean {
  return document.querySelector("meta[name=newcomer]") !== null;
}

/** How the browser came to this page. */
export function navigationType(): NavigationTimingType | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type;
}

/** A page that Back restores from the browser's cache has lost its sockets, and may be outdated. */
export function reloadWhenRestored(): void {
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
