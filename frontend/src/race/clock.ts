import { useEffect, useReducer } from "preact/hooks";
import type { RaceClient } from "./client";

/** Whole seconds to `instant` on the server's clock, rounded up. Renders again as they change. */
export function useSecondsUntil(client: RaceClient, instant: number | null): number {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const left = Math.max((instant ?? 0) - client.now(), 0);
  useEffect(() => {
    if (left === 0) return;
    const timer = setTimeout(() => refresh(), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return Math.ceil(left / 1000);
}

/** Renders again only when `instant` comes, which may be days away. */
export function useHasPassed(client: RaceClient, instant: number | null): boolean {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const left = (instant ?? 0) - client.now();
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => refresh(), left);
    return () => clearTimeout(timer);
  });
  return left <= 0;
}
