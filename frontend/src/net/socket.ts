/** A WebSocket that reconnects. It queues nothing: only callers know what is safe to resend. */
import ReconnectingWebSocket from "partysocket/ws";
import type { ErrorCode, Ping, Pong, Probe, Receipt } from "../protocol.generated";
import { ServerClock } from "./server-clock";
import { leaveEndedSession, sessionQuery } from "./session";

/** "busy" means that the server is full. On "session-ended", the browser leaves the page. */
export type ConnectionStatus =
  | "connecting"
  | "open"
  | "slow"
  | "reconnecting"
  | "busy"
  | "refused"
  | "crowded"
  | "session-ended";

/** Whether the connection is closed and will not be retried. */
export function isFinal(status: ConnectionStatus): boolean {
  return status === "refused" || status === "crowded" || status === "session-ended";
}

/** Whether the connection is closed, for now or for good. */
export function isDown(status: ConnectionStatus): boolean {
  return status === "reconnecting" || status === "busy" || isFinal(status);
}

export interface SocketHandlers<Reply> {
  onMessage(message: Exclude<Reply, Pong | Probe>): void;
  onStatus?(status: ConnectionStatus): void;
}

export interface Socket<Request> {
  /** Returns false, and drops the message, if the connection is down. */
  send(message: Request): boolean;
  /** Milliseconds since the Unix epoch, on the server's clock. */
  serverNow(): number;
  close(): void;
}

const SESSION_ENDED = 4401;
const TOO_MANY_SOCKETS = 4429;
const PING_EVERY_MS = 10_000;
const PING_AFTER_SILENCE_MS = 1000;
const SLOW_AFTER_MS = 1500;
const DEAD_AFTER_MS = 7000;
const OPENING_PINGS = 3;

const isRefusal = (code: number) => code >= 4400 && code < 4500;

const restingPaths = new Set<string>();

/**
 * Until the returned function is called, the socket at `path` disconnects while the tab is hidden.
 * The server then knows that nobody is looking, and sends its notices.
 */
export function restWhileHidden(path: string): () => void {
  restingPaths.add(path);
  return () => restingPaths.delete(path);
}

export function openSocket<Request, Reply extends { type: string }>(
  path: string,
  handlers: SocketHandlers<Reply>,
): Socket<Request> {
  // Empty at first: if a proxy drops a socket's cookies, the page would reload for ever.
  let query = "";
  const address = () => location.origin.replace(/^http/, "ws") + path + query;
  const connection = new ReconnectingWebSocket(address, null, {
    maxEnqueuedMessages: 0,
    // Random, so that clients do not all reconnect at once after a restart.
    minReconnectionDelay: 250 + Math.random() * 1000,
    maxReconnectionDelay: 4000 + Math.random() * 3000,
    connectionTimeout: 10_000,
    shouldReconnectOnClose: (event) => !isRefusal(event.code),
  });
  const clock = new ServerClock();
  const listening = new AbortController();
  let status: ConnectionStatus = "connecting";
  let pingsOwed = 0;
  let resting = false;
  let silenceTimer: number | undefined;
  let pongTimeouts: number[] = [];

  function report(changed: ConnectionStatus): void {
    if (changed === status || listening.signal.aborted) return;
    status = changed;
    handlers.onStatus?.(status);
  }

  function write(message: Request | Ping | Receipt): boolean {
    return connection.readyState === connection.OPEN && connection.send(JSON.stringify(message));
  }

  function ping(): void {
    if (!write({ type: "ping", echo: Math.round(performance.now()) }) || pongTimeouts.length)
      return;
    pongTimeouts = [
      window.setTimeout(() => report("slow"), SLOW_AFTER_MS),
      window.setTimeout(() => connection.reconnect(), DEAD_AFTER_MS),
    ];
  }

  function stopWaiting(): void {
    for (const timer of [silenceTimer, ...pongTimeouts]) clearTimeout(timer);
    silenceTimer = undefined;
    pongTimeouts = [];
  }

  connection.onopen = () => {
    query = sessionQuery();
    pingsOwed = OPENING_PINGS - 1;
    ping();
  };

  connection.onmessage = (event) => {
    stopWaiting();
    const message = JSON.parse(event.data) as Pong | Probe | { type: "other"; code?: ErrorCode };
    if ("code" in message && message.code === "busy") return report("busy");
    report("open");
    if (message.type === "probe") {
      write({ type: "receipt", token: message.token });
    } else if (message.type === "pong") {
      clock.record(message.echo, message.now, performance.now());
      if (pingsOwed-- > 0) ping();
    } else {
      handlers.onMessage(message as Exclude<Reply, Pong | Probe>);
    }
  };

  connection.onclose = ({ code }) => {
    stopWaiting();
    if (resting) return;
    if (code === SESSION_ENDED) {
      report("session-ended");
      leaveEndedSession();
    } else if (code === TOO_MANY_SOCKETS) report("crowded");
    else if (isRefusal(code)) report("refused");
    else if (status !== "busy") report("reconnecting");
  };

  const heartbeat = setInterval(ping, PING_EVERY_MS);
  const { signal } = listening;
  window.addEventListener("online", ping, { signal });
  window.addEventListener("offline", ping, { signal });
  function followVisibility(): void {
    const wasResting = resting;
    resting = document.hidden && restingPaths.has(path) && !isFinal(status);
    if (resting) connection.close();
    else if (wasResting) connection.reconnect();
    else if (!document.hidden) ping();
  }
  document.addEventListener("visibilitychange", followVisibility, { signal });

  return {
    send(message) {
      const sent = write(message);
      // Not every message gets an answer, so after a silence, ping to test the connection.
      if (sent) silenceTimer ??= window.setTimeout(ping, PING_AFTER_SILENCE_MS);
      return sent;
    },
    serverNow: () => clock.now(),
    close() {
      listening.abort();
      clearInterval(heartbeat);
      connection.close();
      stopWaiting();
    },
  };
}
