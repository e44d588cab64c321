const labelOf = (button: Element) => button.getAttribute("aria-label") ?? button.textContent;

function covers(element: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/**
 * A double click's first click can put a new button under the second: "Resume" for "Pause", or a
 * dialog's button. So the second click counts only on a button that has not changed, such as Undo.
 */
export function ignoreStraySecondClicks(): void {
  let first: { event: MouseEvent; button: Element | null; label: string | null } | undefined;

  function isStray(button: HTMLButtonElement): boolean {
    if (!first || (button.form && button.type === "submit")) return true;
    if (button === first.button) return labelOf(button) !== first.label;
    // Browsers count quick taps on two neighbouring buttons as a double click. Allow those.
    return covers(button, first.event);
  }

  function onClick(event: MouseEvent): void {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && button && isStray(button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = { event, button, label: button && labelOf(button) };
    }
  }
  window.addEventListener("click", onClick, { capture: true });
}
