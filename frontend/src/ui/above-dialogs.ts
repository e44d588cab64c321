/**
 * A modal dialog covers the rest of the page and makes it inert, whatever its z-index. So `part`
 * moves into the topmost open dialog, and back when all are closed.
 */
export function keepAboveDialogs(part: HTMLElement): void {
  const home = document.createComment("");
  part.before(home);
  function follow(): void {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (!dialog) home.after(part);
    else if (part.parentElement !== dialog) dialog.prepend(part);
  }
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target instanceof HTMLDialogElement)) follow();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  if (document.querySelector("dialog[open]")) follow();
}
