import { keepListsFresh } from "../../lists/refresh";
import "../../lists/lists.css";
import "./races.css";

keepListsFresh();

/** `data-only` lists the choices with which a part of the form applies. */
function showWhatApplies(form: HTMLFormElement): void {
  const radios = (name: string) => form.elements.namedItem(name) as RadioNodeList;
  const [when, kind] = [radios("when"), radios("kind")];
  // An any-time race cannot be rated.
  if (when.value === "later" && kind.value === "rated") kind.value = "friendly";
  const chosen = [when.value, kind.value, kind.value !== "rated" && "unrated"];
  for (const part of form.querySelectorAll<HTMLElement>("[data-only]")) {
    const applies = part.dataset.only?.split(" ").every((needed) => chosen.includes(needed));
    part.hidden = !applies && !part.querySelector(".errorlist");
    if (part instanceof HTMLFieldSetElement) part.disabled = part.hidden;
  }
}

const form = document.querySelector<HTMLFormElement>("#open");
if (form) {
  const refresh = () => showWhatApplies(form);
  form.addEventListener("change", refresh);
  window.addEventListener("pageshow", refresh);
  refresh();
}
