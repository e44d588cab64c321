const TIMEOUT_MS = 10_000;

/** The network is down, or the server is. */
export class NoConnection extends Error {}

/** Whether a proxy reports the server as down. The server's own 503 has a Retry-After header. */
export function isServerDown({ status, headers }: Response): boolean {
  return status >= 502 && !headers.has("Retry-After");
}

/** Like `fetch`, but throws `NoConnection` unless the server itself answers in time. */
export async function request(address: string, init?: RequestInit): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(address, { signal, ...init }).catch(() => null);
  if (!response || isServerDown(response)) throw new NoConnection(address);
  return response;
}

/** `navigator.onLine` is no use: it is true with a dead router, and false with a local server. */
export function canReachServer(): Promise<boolean> {
  return request("/healthz", { cache: "no-store" }).then(
    () => true,
    () => false,
  );
}
