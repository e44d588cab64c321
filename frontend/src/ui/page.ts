/** What a template wrote with `json_script`. */
export function pageData<Data>(id: string): Data {
  return JSON.parse(element(id).textContent ?? "") as Data;
}

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function addPart(parent: HTMLElement, className: string): HTMLElement {
  const part = parent.appendChild(document.createElement("div"));
  part.className = className;
  return part;
}

/** How the browser came to this page. */
export function navigationType(): NavigationTimingType | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type;
}
