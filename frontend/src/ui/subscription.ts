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

/** Calls `refresh` whenever `source` changes, after the cards have been painted. */
export function subscribeAfterPaint(source: Source, refresh: () => void): () => void {
  return source.subscribe(() => {
    stale.add(refresh);
    afterPaint(refreshStale);
  });
}

/** Rerenders the component whenever `source` changes. */
export function useSubscription(source: Source): void {
  const refresh = useRerender();
  useLayoutEffect(() => subscribeAfterPaint(source, refresh), [source]);
}
