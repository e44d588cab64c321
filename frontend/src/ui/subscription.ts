import { useLayoutEffect, useReducer } from "preact/hooks";
import { afterPaint } from "../after-paint";

interface Source {
  /** Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void;
}

/** Renders the component again whenever `source` changes, once the cards have been drawn. */
export function useSubscription(source: Source): void {
  const [, count] = useReducer<number, void>((changes) => changes + 1, 0);
  useLayoutEffect(() => {
    const refresh = () => count();
    return source.subscribe(() => afterPaint(refresh));
  }, [source]);
}
