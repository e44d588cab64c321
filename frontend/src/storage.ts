/** Returns undefined instead of throwing when storage is forbidden or full. */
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
