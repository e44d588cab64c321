/** Keeps a note on the table, and out from under whatever the page floats over the cards. */

import type { Box } from "./layout";

const GAP = 6;

/** The top edge nearest to the note's own at which it is whole and uncovered, if there is one. */
export function clearTop(note: Box, tableHeight: number, obstacles: Box[]): number {
  const inTheWay = obstacles.filter(
    ({ x, width, height }) => height > 0 && x < note.x + note.width && note.x < x + width,
  );
  const lowest = Math.max(tableHeight - note.height, 0);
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
 * Puts `note` at `top` in `table`, or as near as it can be read, and moves it again when a message
 * comes or goes. Messages are the children of elements marked `data-floating`. Returns a function
 * that stops following them.
 */
export function placeNote(note: HTMLElement, table: HTMLElement, top: number): () => void {
  const shelves = [...document.querySelectorAll("[data-floating]")];
  function place(): void {
    const origin = table.getBoundingClientRect();
    const boxOf = (part: Element): Box => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return { x: x - origin.x, y: y - origin.y, width, height };
    };
    const messages = shelves.flatMap(({ children }) => [...children].map(boxOf));
    note.style.top = `${clearTop({ ...boxOf(note), y: top }, origin.height, messages)}px`;
  }
  const watcher = new MutationObserver(place);
  for (const shelf of shelves) {
    watcher.observe(shelf, { childList: true, subtree: true });
    // A message slides in, so its place is only final then.
    shelf.addEventListener("animationend", place);
  }
  place();
  return () => {
    watcher.disconnect();
    for (const shelf of shelves) shelf.removeEventListener("animationend", place);
  };
}
