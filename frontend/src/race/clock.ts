import { useRerender, useTimeout } from "../ui/hooks";
import type { AnyRoom } from "./room-client";

/** Whole seconds to `instant` on the server's clock, rounded up. Renders again as they change. */
export function useSecondsUntil(client: AnyRoom, instant: number | null): number {
  const left = Math.max((instant ?? 0) - client.now(), 0);
  useTimeout(useRerender(), left > 0 ? left % 1000 || 1000 : null);
  return Math.ceil(left / 1000);
}

/** Renders again only when `instant` comes, which may be days away. */
export function useHasPassed(client: AnyRoom, instant: number | null): boolean {
  const left = (instant ?? 0) - client.now();
  useTimeout(useRerender(), left > 0 ? left : null);
  return left <= 0;
}
