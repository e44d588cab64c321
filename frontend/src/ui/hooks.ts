import { useEffect, useReducer } from "preact/hooks";

/** Returns a function that renders the component again. */
export function useRerender(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** Calls `act` after `ms`, unless that is null. Starts over when `deps` change, or on every render. */
export function useTimeout(act: () => void, ms: number | null, deps?: unknown[]): void {
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(act, ms);
    return () => clearTimeout(timer);
  }, deps);
}
