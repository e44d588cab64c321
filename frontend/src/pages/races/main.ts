import { keepListsFresh } from "../../lists/refresh";
import "../../lists/lists.css";
import "./races.css";

keepListsFresh();

const form = document.querySelector<HTMLFormElement>("#open");
function showTerms(): void {
  if (!form) return;
  const rated = new FormData(form).get("kind") === "rated";
  for (const terms of form.querySelectorAll<HTMLFieldSetElement>("[data-friendly]")) {
    terms.disabled = terms.hidden = rated && !terms.querySelector(".errorlist");
  }
}
form?.addEventListener("change", showTerms);
window.addEventListener("pageshow", showTerms);
