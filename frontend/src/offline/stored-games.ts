/** The games stored in the browser: each player's current one, and those awaiting upload. */
import { randomId } from "../net/random-id";
import type { PracticeDeal } from "../protocol.generated";
import { changes, database, type StoredGame } from "./database";
import { latestPlayer } from "./player";

/** As on the server, a longer absence is left off the clock. */
const MAX_BREAK_MS = 60_000;

export function hasMoves({ log }: StoredGame): boolean {
  return log.some(({ command: [kind] }) => kind === "move" || kind === "deal");
}

export async function gamesOf(account: string): Promise<StoredGame[]> {
  const games = await (await database()).getAll("games");
  return games.filter((game) => game.account === account).sort((a, b) => a.startedAt - b.startedAt);
}

/** The latest unfinished game. Signing in can leave two: the guest's and the account's. */
export async function currentGame(): Promise<StoredGame | undefined> {
  return (await gamesOf((await latestPlayer()).account)).findLast((game) => !game.over);
}

/** Advances the clock to `now`. Returns true, without advancing it, if the player was away. */
export function tick(game: StoredGame, now = Date.now()): boolean {
  const elapsed = now - game.seenAt;
  game.seenAt = now;
  if (game.over || game.log.at(-1)?.command[0] === "pause") return false;
  const wasGone = elapsed < 0 || elapsed > MAX_BREAK_MS;
  if (!wasGone) game.clockMs += elapsed;
  else if (game.log.length > 0) game.paused = true;
  else Object.assign(game, { clockMs: 0, startedAt: Math.max(now, game.startedAt) });
  return wasGone;
}

/** Reads, changes and writes in one transaction, so that two tabs cannot overwrite each other. */
export async function changeGame<Result>(
  id: string,
  change: (game: StoredGame) => Result,
): Promise<Result | undefined> {
  const { store, done } = (await database()).transaction("games", "readwrite");
  const game = await store.get(id);
  if (!game) return undefined;
  const result = change(game);
  await Promise.all([store.put(game), done]);
  return result;
}

/** Stops the game that it is `replacing`. Without one, reuses a game dealt by another tab. */
export async function startGame(deal: PracticeDeal, replacing?: string): Promise<StoredGame> {
  const { account } = await latestPlayer();
  const { store, done } = (await database()).transaction("games", "readwrite");
  const kept = await store.getAll();
  const unfinished = kept.filter((game) => !game.over);
  const current = unfinished.find((game) => game.account === account);
  if (current && !replacing) return current;
  for (const game of unfinished) {
    // Also stop unplayed games that a double press or another tab has dealt since.
    if (game.id !== replacing && (game.account !== account || hasMoves(game))) continue;
    tick(game);
    game.log.push({ id: randomId(), command: ["stop"], clockMs: game.clockMs });
    await store.put({ ...game, over: true });
  }
  const now = Date.now();
  // Games are sorted by start time, which must increase even if the device's clock goes back.
  const startedAt = Math.max(now, ...kept.filter(hasMoves).map((game) => game.startedAt + 1));
  const times = { startedAt, seenAt: now, sendAfter: 0, clockMs: 0 };
  const game = { id: randomId(), account, deal, ...times, log: [], paused: false, over: false };
  await Promise.all([store.put(game), done]);
  changes.postMessage(null);
  return game;
}
