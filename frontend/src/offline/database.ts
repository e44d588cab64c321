/** The IndexedDB database for offline play, shared by tabs and the service worker. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Command, PracticeDeal, Preferences } from "../protocol.generated";

/** The `account` of a guest, or of a visitor who is about to become one. */
export const GUEST = "";

/** Whoever last used the site in this browser. */
export interface Player {
  account: string;
  preferences: Partial<Preferences>;
  /** Preferences that were changed offline and have not been sent to the server. */
  changed: Partial<Preferences>;
}

export interface Entry {
  /** The id of the act, by which a retry is recognised. */
  id: string;
  /** A redo is logged as the play that it repeats. */
  command: Command;
  clockMs: number;
}

/** Every later release must read this, so fields are only ever added. */
export interface StoredGame {
  id: string;
  account: string;
  deal: PracticeDeal;
  /** These three times are from the device's clock. */
  startedAt: number;
  seenAt: number;
  sendAfter: number;
  log: Entry[];
  clockMs: number;
  /** Whether the clock has ever stopped, for a pause or an absence. */
  paused: boolean;
  over: boolean;
}

interface Schema extends DBSchema {
  games: { key: string; value: StoredGame };
  player: { key: "latest"; value: Player };
  /** The deals that the server last offered, and those dealt here, oldest first. */
  deals: { key: "offered" | "dealt"; value: PracticeDeal[] };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  function reopenNextTime(): void {
    void opened?.then((connection) => connection.close());
    opened = undefined;
  }
  opened ??= openDB<Schema>("spider-offline", 1, {
    upgrade(connection) {
      connection.createObjectStore("games", { keyPath: "id" });
      connection.createObjectStore("player");
      connection.createObjectStore("deals");
    },
    blocking: reopenNextTime,
    terminated: reopenNextTime,
  });
  return opened;
}

let askedToPersist = false;

/** Asks the browser not to evict the site's storage when the device runs short of room. */
export function askToPersist(): void {
  if (askedToPersist) return; // Ask only once, since Firefox prompts the player.
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {}); // Plain HTTP has no `storage`.
}

/** Tells other tabs and the service worker that a stored game has changed. */
export const changes = new BroadcastChannel("spider-offline");
