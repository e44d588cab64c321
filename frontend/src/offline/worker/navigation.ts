/// <reference lib="webworker" />
/** Fetches pages from the server, and falls back to the offline page. */
import { isServerDown } from "../../net/request";
import { OFFLINE_TABLE, WAYS_TO_PLAY } from "../addresses";
import { hasAnythingToSend, sendAll } from "../sending";

const PATIENCE_MS = 5000;

function within<Value>(limitMs: number, work: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([work, new Promise<undefined>((giveUp) => setTimeout(giveUp, limitMs))]);
}

/** Uploads what was done offline, then fetches the page again so that it includes it. */
async function afterSending(event: FetchEvent): Promise<Response | undefined> {
  const sending = sendAll();
  event.waitUntil(sending);
  return (await sending) ? fetch(event.request).catch(() => undefined) : undefined;
}

export async function openPage(
  event: FetchEvent,
  shell: () => Promise<Response | undefined>,
): Promise<Response> {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname === OFFLINE_TABLE) return (await shell()) ?? fetch(request);
  const asked = fetch(request);
  const answered = asked.catch(() => undefined);
  // Check now, since another tab may upload everything while this page is loading.
  const behind = hasAnythingToSend().catch(() => false);
  // No timeout for a player who has just left the offline page, and does not want it back.
  const impatient = WAYS_TO_PLAY.includes(pathname) && !request.referrer.endsWith(OFFLINE_TABLE);
  const page = await (impatient ? within(PATIENCE_MS, answered) : answered);
  if (!page || isServerDown(page)) return (await shell()) ?? asked;
  if (!page.ok || !(await behind)) return page;
  return (await within(PATIENCE_MS, afterSending(event))) ?? page;
}

/** Posts the new-game form. If the server is down, passes its choices to the offline page. */
export async function askForGame(request: Request): Promise<Response> {
  const copy = request.clone();
  const page = await fetch(request).catch(() => undefined);
  if (page && !isServerDown(page)) return page;
  const form = new URLSearchParams(await copy.text());
  const choices = [...form].filter(([name]) => ["suits", "difficulty", "seed"].includes(name));
  return Response.redirect(`${OFFLINE_TABLE}?${new URLSearchParams(choices)}`, 303);
}
