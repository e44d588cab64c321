/** Keeps a game's unanswered acts in the browser, for a page that is closed before they are sent. */
import type { GameInfo } from "../protocol.generated";
import { withStorage } from "../storage";
import type { GameClient, Outcome, SentAct } from "./game-client";
import { changesCards } from "./prediction";

interface Stored {
  at: number;
  acts: SentAct[];
}

const PREFIX = "spider:unsent:";
const KEEP_MS = 30 * 24 * 3600 * 1000;

function read(key: string): Stored | null | undefined {
  return withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null") as Stored | null);
}

function prune(storage: Storage): void {
  for (const key of Object.keys(storage).filter((name) => name.startsWith(PREFIX))) {
    if ((read(key)?.at ?? 0) < Date.now() - KEEP_MS) storage.removeItem(key);
  }
}

function persist(client: GameClient, { id, fingerprint }: GameInfo): Promise<Outcome>[] {
  const key = `${PREFIX}${id}:${fingerprint}`;
  withStorage(prune);
  const found = read(key)?.acts ?? [];
  let lastStored = found.at(-1)?.id;
  const outcomes = client.recover(found);
  // Save on every change, since a phone can close a page without firing any event.
  client.subscribe(() => {
    const { unsent, yours } = client;
    // Drop trailing hints and pauses, which would be unwanted on the next visit.
    const acts = unsent.slice(0, unsent.findLastIndex(({ action }) => changesCards(action)) + 1);
    const last = acts.at(-1)?.id;
    if (!yours || last === lastStored) return;
    withStorage((storage) => {
      if (last) storage.setItem(key, JSON.stringify({ at: Date.now(), acts }));
      // Remove only this page's acts: another tab may have saved its own since.
      else if (read(key)?.acts.at(-1)?.id === lastStored) storage.removeItem(key);
    });
    lastStored = last;
  });
  return outcomes;
}

/** Also resends what an earlier page left, under the same ids, so that each act counts once. */
export function persistUnanswered(client: GameClient, onOutcome: (outcome: Outcome) => void): void {
  const unsubscribe = client.subscribe(begin);
  function begin(): void {
    if (!client.info || !client.yours) return;
    unsubscribe();
    for (const outcome of persist(client, client.info)) void outcome.then(onOutcome);
  }
  begin();
}
