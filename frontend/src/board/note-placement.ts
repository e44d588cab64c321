/** Keeps a note inside the board and clear of the page's floating messages. */

import type { Box } from "./layout";

const GAP = 6;

/** The nearest top edge at which the note is fully visible, if there is one. */
export function clearTop(note: Box, boardHeight: number, obstacles: Box[]): number {
  const inTheWay = obstacles.filter(
    ({ x, width, height }) => height > 0 && x < note.x + note.width && note.x < x + width,
  );
  const lowest = Math.max(boardHeight - note.height, 0);
  const wanted = Math.min(Math.max(note.y, 0), lowest);
  const isClear = (top: number) =>
    top >= 0 &&
    top <= lowest &&
    inTheWay.every(({ y, height }) => top + note.height <= y || top >= y + height);
  const beside = inTheWay.flatMap(({ y, height }) => [y - GAP - note.height, y + height + GAP]);
  const tops = [wanted, ...beside].filter(isClear);
  return tops.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? wanted;
}

/**
 * Puts `note` as near to `top` as it can be read, and moves it when a message (a child of a
 * `data-floating` element) comes or goes. Returns a function that stops watching.
 */
export function placeNote(note: HTMLElement, board: HTMLElement, top: number): () => void {
  const containers = [...document.querySelectorAll("[data-floating]")];
  function place(): void {
    const origin = board.getBoundingClientRect();
    const boxOf = (part: Element): Box => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return { x: x - origin.x, y: y - origin.y, width, height };
    };
    const messages = containers.flatMap(({ children }) => [...children].map(boxOf));
    note.style.top = `${clearTop({ ...boxOf(note), y: top }, origin.height, messages)}px`;
  }
  const watcher = new MutationObserver(place);
  for (const container of containers) {
    watcher.observe(container, { childList: true, subtree: true });
    // A message slides in, so its position is final only after the animation.
    container.addEventListener("animationend", place);
  }
  place();
  return () => {
    watcher.disconnect();
    for (const container of containers) container.removeEventListener("animationend", place);
  };
}
