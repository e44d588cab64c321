import { useLayoutEffect } from "preact/hooks";
import { afterPaint } from "../after-paint";
import type { Observable } from "../observable";
import { useRerender } from "./hooks";
import "./browser-translation";

export type Source = Pick<Observable, "subscribe">;

const stale = new Set<() => void>();

/** In one task, so that Preact renders parents before their children. */
function refreshStale(): void {
  for (const refresh of stale) refresh();
  stale.clear();
}

/** Rerenders the component whenever `source` changes, after the cards have been painted. */
export function useSubscription(source: Source): void {
  const refresh = useRerender();
  function markStale(): void {
    stale.add(refresh);
    afterPaint(refreshStale);
  }
  useLayoutEffect(() => source.subscribe(markStale), [source]);
}
