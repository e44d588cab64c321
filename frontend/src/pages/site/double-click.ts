const labelOf = (button: Element) => button.getAttribute("aria-label") ?? button.textContent;

function covers(element: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/**
 * The first click may put something else under the second: "Resume" for "Pause", a dialog's button,
 * the next page's "Unfollow". Only a button that has stayed as it was, like Undo, is pressed twice.
 */
export function ignoreStraySecondClicks(): void {
  let first: { event: MouseEvent; button: Element | null; label: string | null } | undefined;

  function isStray(button: HTMLButtonElement): boolean {
    if (!first || (button.form && button.type === "submit")) return true;
    if (button === first.button) return labelOf(button) !== first.label;
    // Quick taps on two neighbouring buttons also count as a double click.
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
