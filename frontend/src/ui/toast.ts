import { element } from "../dom";
import { byId } from "./page";

const MAX_TOASTS = 3;

/** Shows a brief message at the top of the page, and reads it out. */
export function toast(message: string | Node, kind: "info" | "error" = "info"): void {
  const toasts = byId("toasts");
  const added = element("p", { class: `toast ${kind}` }, message);
  added.addEventListener("animationend", (event) => {
    if (event.animationName === "leave") added.remove();
  });
  for (const earlier of [...toasts.children])
    if (earlier.textContent === added.textContent) earlier.remove();
  toasts.append(added);
  if (toasts.children.length > MAX_TOASTS) toasts.firstElementChild?.remove();
}
