/** Hands the server what was done without it: finished games, and changes to the settings. */
import { changesCards } from "../net/prediction";
import type { OfflineSession } from "../protocol.generated";
import { database, type KeptGame, type Player } from "./database";
import { changeGame, gamesOf, hasMoves } from "./games";
import { changePlayer, latestPlayer, meet } from "./player";

const SESSION = "/offline/session/";
const PATIENCE_MS = 20_000;
/** A game that is refused is kept, and tried again this much later. */
const RETRY_AFTER_MS: Record<number, number> = { 400: 24 * 3600_000, 429: 600_000 };

function recordOf({ deal, log, startedAt, clockMs, paused }: KeptGame): object {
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

/** The token stops working if anyone signs in meanwhile, so nothing can reach the wrong account. */
function post(path: string, { csrf_token }: OfflineSession, field: string, content: object) {
  return fetch(path, {
    method: "POST",
    headers: { "X-CSRFToken": csrf_token },
    body: new URLSearchParams({ [field]: JSON.stringify(content) }),
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

async function dueGames(account: string): Promise<KeptGame[]> {
  return (await gamesOf(account)).filter((game) => game.over && game.sendAfter <= Date.now());
}

/** A game whose answer was lost goes again, and the server knows it for the same one. */
async function sendGame(session: OfflineSession, game: KeptGame): Promise<void> {
  const answer =
    hasMoves(game) && (await post("/games/import/", session, "record", recordOf(game)));
  if (!answer || answer.type === "opaqueredirect")
    return (await database()).delete("games", game.id);
  const wait = RETRY_AFTER_MS[answer.status];
  if (!wait) throw new Error(`A game was answered with ${answer.status}.`);
  await changeGame(game.id, (kept) => Object.assign(kept, { sendAfter: Date.now() + wait }));
}

async function sendSettings(session: OfflineSession, { changed: sent }: Player): Promise<void> {
  const answer = await post(SESSION, session, "settings", sent);
  if (!answer.ok) throw new Error(`The settings were answered with ${answer.status}.`);
  const isNewer = ([name, value]: [string, unknown]) => sent[name as keyof typeof sent] !== value;
  await changePlayer(({ preferences, changed }) => ({
    preferences: { ...preferences, ...sent },
    changed: Object.fromEntries(Object.entries(changed).filter(isNewer)),
  }));
}

const hasChanges = ({ changed }: Player) => Object.keys(changed).length > 0;

export async function hasAnythingToSend(): Promise<boolean> {
  const player = await latestPlayer();
  return hasChanges(player) || (await dueGames(player.account)).length > 0;
}

async function exchange(): Promise<void> {
  const answer = await fetch(SESSION, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const session = (await answer.json()) as OfflineSession;
  const player = await meet(session.account);
  await (await database()).put("deals", session.deals, "offered");
  for (const game of await dueGames(session.account)) await sendGame(session, game);
  if (hasChanges(player)) await sendSettings(session, player);
}

/** Also renews the supply of deals. False if it was cut short: what is left goes next time. */
export async function sendAll(): Promise<boolean> {
  try {
    // One sender at a time, or two could each be made a guest. Plain HTTP has no locks.
    await (navigator.locks ? navigator.locks.request("spider-sending", exchange) : exchange());
    return true;
  } catch {
    return false;
  }
}
