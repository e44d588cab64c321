/** The account that last used this browser, and its settings. */
import type { Preferences } from "../protocol.generated";
import { changes, database, GUEST, type Player } from "./database";

const NEW_PLAYER: Player = { account: GUEST, preferences: {}, changed: {} };

export async function latestPlayer(): Promise<Player> {
  return (await (await database()).get("player", "latest")) ?? NEW_PLAYER;
}

export function settingsOf({ preferences, changed }: Player): Partial<Preferences> {
  return { ...preferences, ...changed };
}

export async function changePlayer(change: (player: Player) => Partial<Player>): Promise<Player> {
  const { store, done } = (await database()).transaction("player", "readwrite");
  const before = (await store.get("latest")) ?? NEW_PLAYER;
  const player = { ...before, ...change(before) };
  await Promise.all([store.put(player, "latest"), done]);
  return player;
}

/**
 * Records who is signed in. As on the server, an account takes over the guest's games. Another
 * account's games are kept until it signs in again.
 */
export async function setAccount(account: string, preferences?: Preferences): Promise<Player> {
  const { store, done } = (await database()).transaction("games", "readwrite");
  for (const game of account === GUEST ? [] : await store.getAll()) {
    if (game.account === GUEST) await store.put({ ...game, account });
  }
  await done;
  return changePlayer((before) => {
    const same = before.account === account || before.account === GUEST;
    return { ...(same ? before : NEW_PLAYER), account, ...(preferences && { preferences }) };
  });
}

/** Erases an account's stored games, uploaded or not, and the browser's settings and deals. */
export async function eraseAccount(account: string): Promise<void> {
  const transaction = (await database()).transaction(["games", "player", "deals"], "readwrite");
  const games = transaction.objectStore("games");
  for (const game of await games.getAll()) {
    if (game.account === account || game.account === GUEST) await games.delete(game.id);
  }
  await transaction.objectStore("player").clear();
  await transaction.objectStore("deals").clear();
  await transaction.done;
  changes.postMessage(null);
}
