/** The lists of races keep themselves fresh, and the room form hides what does not apply. */
import "./races.css";

const REFRESH_MS = 6000;

/** The CSRF token differs in every response, so markup cannot be compared. */
function gist(part: Element): string {
  return [part.textContent, ...[...part.querySelectorAll("a")].map((link) => link.pathname)].join();
}

async function refreshLists(parts: Element[]): Promise<void> {
  const response = await fetch(location.pathname);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh || gist(fresh) === gist(part) || part.contains(document.activeElement)) continue;
    part.replaceChildren(...fresh.childNodes);
  }
}

const liveParts = [...document.querySelectorAll("[data-live]")];
setInterval(() => {
  // A list that could not be fetched stays as it is until the next time.
  if (liveParts.length && !document.hidden) refreshLists(liveParts).catch(() => {});
}, REFRESH_MS);

const friendlyTerms = document.querySelector<HTMLFieldSetElement>("#friendly-terms");
function showTerms(): void {
  if (!friendlyTerms?.form) return;
  const rated = new FormData(friendlyTerms.form).get("kind") === "rated";
  friendlyTerms.disabled = rated;
  friendlyTerms.hidden = rated;
}
friendlyTerms?.form?.addEventListener("change", showTerms);
window.addEventListener("pageshow", showTerms);
