/** Uploads the games finished and the settings changed while offline. */
import { changesCards } from "../net/prediction";
import type { OfflineSession } from "../protocol.generated";
import { database, type Player, type StoredGame } from "./database";
import { changePlayer, latestPlayer, setAccount } from "./player";
import { changeGame, gamesOf, hasMoves } from "./stored-games";

const SESSION = "/offline/session/";
const TIMEOUT_MS = 20_000;
/** A game that is refused is kept, and tried again this much later. */
const RETRY_INVALID_MS = 24 * 3600_000;
const RETRY_OVER_LIMIT_MS = 600_000;
/** A smaller difference between the device's clock and the server's may just be network delay. */
const CLOCK_TOLERANCE_MS = 60_000;

function recordOf({ deal, log, startedAt, clockMs, paused }: StoredGame): object {
  const actions = log.filter(({ command }) => changesCards(command));
  return {
    format: 1,
    suits: deal.suits,
    seed: deal.seed,
    actions: actions.map(({ command }) => command),
    times_ms: actions.map((entry) => entry.clockMs),
    started_at: new Date(startedAt).toISOString(),
    time_ms: clockMs,
    paused,
    assisted: log.some(({ command }) => command[0] === "hint"),
  };
}

/** A sign-in invalidates the CSRF token, so nothing can reach the wrong account. */
function post(path: string, { csrf_token }: OfflineSession, fields: Record<string, string>) {
  return fetch(path, {
    method: "POST",
    headers: { "X-CSRFToken": csrf_token },
    body: new URLSearchParams(fields),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

/** A wait longer than the longest retry delay means that the device's clock was put back. */
function isDue({ over, sendAfter }: StoredGame): boolean {
  const wait = sendAfter - Date.now();
  return over && (wait <= 0 || wait > RETRY_INVALID_MS);
}

async function dueGames(account: string): Promise<StoredGame[]> {
  return (await gamesOf(account)).filter(isDue);
}

async function postpone(games: StoredGame[], waitMs: number): Promise<void> {
  const sendAfter = Date.now() + waitMs;
  for (const { id } of games) await changeGame(id, (kept) => Object.assign(kept, { sendAfter }));
}

function clockAheadMs({ headers }: Response): number {
  const ahead = Date.now() - Number(headers.get("X-Server-Time") ?? Date.now());
  return Math.abs(ahead) > CLOCK_TOLERANCE_MS ? ahead : 0;
}

/** Oldest first. A game whose answer was lost is sent again, and the server stores it once. */
async function uploadGames(session: OfflineSession, aheadMs: number): Promise<void> {
  const games = await dueGames(session.account);
  for (const [index, game] of games.entries()) {
    const record = JSON.stringify(recordOf(game));
    const fields = { record, quiet: "true", clock_ahead_ms: String(aheadMs) };
    const answer = hasMoves(game) && (await post("/games/import/", session, fields));
    if (!answer || answer.type === "opaqueredirect")
      await (await database()).delete("games", game.id);
    else if (answer.status === 400) await postpone([game], RETRY_INVALID_MS);
    else if (answer.status === 429) return postpone(games.slice(index), RETRY_OVER_LIMIT_MS);
    else throw new Error(`A game was answered with ${answer.status}.`);
  }
}

async function uploadSettings(session: OfflineSession, { changed: sent }: Player): Promise<void> {
  const answer = await post(SESSION, session, { settings: JSON.stringify(sent) });
  if (!answer.ok) throw new Error(`The settings were answered with ${answer.status}.`);
  const isNewer = ([name, value]: [string, unknown]) => sent[name as keyof typeof sent] !== value;
  await changePlayer(({ preferences, changed }) => ({
    preferences: { ...preferences, ...sent },
    changed: Object.fromEntries(Object.entries(changed).filter(isNewer)),
  }));
}

const hasChanges = ({ changed }: Player) => Object.keys(changed).length > 0;

export async function hasUploads(): Promise<boolean> {
  const player = await latestPlayer();
  return hasChanges(player) || (await dueGames(player.account)).length > 0;
}

async function sync(): Promise<void> {
  const answer = await fetch(SESSION, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const aheadMs = clockAheadMs(answer);
  const session = (await answer.json()) as OfflineSession;
  const player = await setAccount(session.account);
  await (await database()).put("deals", session.deals, "offered");
  await uploadGames(session, aheadMs);
  if (hasChanges(player)) await uploadSettings(session, player);
}

/** Also fetches new deals. Returns false if it was interrupted, leaving the rest for next time. */
export async function uploadAll(): Promise<boolean> {
  try {
    // Lock, or two tabs could each create a guest. Plain HTTP has no locks.
    await (navigator.locks ? navigator.locks.request("spider-sending", sync) : sync());
    return true;
  } catch {
    return false;
  }
}
