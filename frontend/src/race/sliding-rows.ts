import { useLayoutEffect, useRef } from "preact/hooks";
import { prefersReducedMotion } from "../ui/preferences";

const SLIDE = { duration: 220, easing: "ease-out" };

/** Rows slide to their new places, and a racer's own row stays in sight. */
export function useSlidingRows(order: string) {
  const list = useRef<HTMLOListElement>(null);
  const corners = useRef(new WeakMap<Element, [number, number]>());
  useLayoutEffect(() => {
    const still = prefersReducedMotion();
    for (const row of list.current?.querySelectorAll("li") ?? []) {
      const { offsetLeft: x, offsetTop: y } = row;
      const [wasX, wasY] = corners.current.get(row) ?? [x, y];
      corners.current.set(row, [x, y]);
      if (row.matches(".live-racing .you"))
        row.scrollIntoView({ block: "nearest", inline: "nearest" });
      if (still || (wasX === x && wasY === y)) continue;
      row.animate({ translate: [`${wasX - x}px ${wasY - y}px`, "0 0"] }, SLIDE);
    }
  }, [order]);
  return list;
}
