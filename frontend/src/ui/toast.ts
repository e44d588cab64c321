const MOST_TOASTS = 3;

/** Shows a brief message at the top of the page, and reads it out. */
export function toast(message: string | Node, kind: "info" | "error" = "info"): void {
  const shelf = document.getElementById("toasts");
  if (!shelf) return;
  const element = document.createElement("p");
  element.className = `toast ${kind}`;
  element.append(message);
  element.addEventListener("animationend", (event) => {
    if (event.animationName === "leave") element.remove();
  });
  for (const earlier of [...shelf.children])
    if (earlier.textContent === element.textContent) earlier.remove();
  shelf.append(element);
  if (shelf.children.length > MOST_TOASTS) shelf.firstElementChild?.remove();
}
