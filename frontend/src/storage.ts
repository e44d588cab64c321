/** Storage may be forbidden or full. What it would keep then lasts as long as the page. */
export function withStorage<Result>(
  use: (storage: Storage) => Result,
  kind: "localStorage" | "sessionStorage" = "localStorage",
): Result | undefined {
  try {
    return use(globalThis[kind]);
  } catch {
    return undefined;
  }
}
