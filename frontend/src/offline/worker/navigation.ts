/// <reference lib="webworker" />
/** A page comes from the server. Only if it will not does the offline table take its place. */
import { isServerDown } from "../../net/request";
import { OFFLINE_TABLE, WAYS_TO_PLAY } from "../addresses";
import { hasAnythingToSend, sendAll } from "../sending";

/** For a network that neither answers nor fails. */
const PATIENCE_MS = 5000;

function within<Value>(limitMs: number, work: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([work, new Promise<undefined>((giveUp) => setTimeout(giveUp, limitMs))]);
}

/** The page again, once the server has heard of what was done offline. */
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
  // Asked now, since another tab may send it all while the page is on its way.
  const behind = hasAnythingToSend().catch(() => false);
  // Someone who has just left the offline table would rather wait than be sent back to it.
  const impatient = WAYS_TO_PLAY.includes(pathname) && !request.referrer.endsWith(OFFLINE_TABLE);
  const page = await (impatient ? within(PATIENCE_MS, answered) : answered);
  if (!page || isServerDown(page)) return (await shell()) ?? asked;
  if (!page.ok || !(await behind)) return page;
  return (await within(PATIENCE_MS, afterSending(event))) ?? page;
}

/** The form for a new game. If the server will not take it, the offline table is offered it. */
export async function askForGame(request: Request): Promise<Response> {
  const copy = request.clone();
  const page = await fetch(request).catch(() => undefined);
  if (page && !isServerDown(page)) return page;
  const form = new URLSearchParams(await copy.text());
  const choices = [...form].filter(([name]) => ["suits", "difficulty", "seed"].includes(name));
  return Response.redirect(`${OFFLINE_TABLE}?${new URLSearchParams(choices)}`, 303);
}
