import { useLayoutEffect, useReducer } from "preact/hooks";

interface Source {
  /** Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void;
}

/** Renders the component again whenever `source` changes. */
export function useSubscription(source: Source): void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => source.subscribe(() => refresh()), [source]);
}
