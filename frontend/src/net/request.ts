/** HTTP requests that tell a lost connection from an answer that the server gave. */

/** For a network that neither answers nor fails. */
const PATIENCE_MS = 10_000;

/** The network is down, or the server is. */
export class NoConnection extends Error {}

/** A proxy's answer when it has lost the server. The server's own 503 says when to come back. */
export function isServerDown({ status, headers }: Response): boolean {
  return status >= 502 && !headers.has("Retry-After");
}

/** Like `fetch`, but throws `NoConnection` unless the server itself answers in time. */
export async function request(address: string, init?: RequestInit): Promise<Response> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(address, { signal, ...init }).catch(() => null);
  if (!response || isServerDown(response)) throw new NoConnection(address);
  return response;
}

/** `navigator.onLine` cannot say: it is true on a dead router, and false beside a local server. */
export function canReachServer(): Promise<boolean> {
  return request("/healthz", { cache: "no-store" }).then(
    () => true,
    () => false,
  );
}
