/** The header's menus close on Escape, and on a press anywhere else. */
export function closeMenusWhenLeft(): void {
  const open = () => [...document.querySelectorAll<HTMLDetailsElement>(".site-header [open]")];
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.closest(".site-menu, .site-nav")) return;
    for (const menu of open()) menu.open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    const innermost = key === "Escape" && open().pop();
    if (!innermost) return;
    innermost.open = false;
    innermost.querySelector("summary")?.focus();
  });
}
