/** Keeps the page's address and the board in step, both ways. */
import type { Study } from "./study";
import { hashOf, parseHash } from "./url-hash";

/** Browsers limit how often an address may change. */
const RELINK_MS = 350;

function openAt(study: Study, address: URL): void {
  const position = parseHash(address.hash);
  const variation = study.variations.all.find(
    ({ id }) => id === address.searchParams.get("variation"),
  );
  study.open(study.question, position);
  if (variation && (!position || position.into !== undefined)) {
    study.showVariation(variation, position?.into ?? 0);
  }
}

export function followAddress(study: Study): void {
  const { data, home } = study;
  const opened = location.pathname;
  openAt(study, new URL(location.href));
  if (data.kind === "drill") return;
  // The event's own address, since a relink may have replaced it by the time the event arrives.
  window.addEventListener("hashchange", ({ newURL }) => openAt(study, new URL(newURL)));

  let relinking = false;
  study.subscribe(() => {
    if (relinking) return;
    relinking = true;
    window.setTimeout(() => {
      relinking = false;
      const { question, line, position } = study;
      const path = question === data.kind ? opened : `${home}${question}/`;
      const query = line?.variation ? `?variation=${line.variation.id}` : "";
      const hash = line || data.subject.game ? hashOf(position) : "";
      history.replaceState(null, "", path + query + hash);
    }, RELINK_MS);
  });
}
