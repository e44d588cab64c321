/// <reference lib="webworker" />
/** Fetches pages from the server, and falls back to the offline page. */
import { isServerDown } from "../../net/request";
import { OFFLINE_PATH, PLAY_PATHS } from "../paths";
import { hasUploads, uploadAll } from "../upload";

const TIMEOUT_MS = 5000;

function withinTimeout<Value>(limitMs: number, work: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([work, new Promise<undefined>((giveUp) => setTimeout(giveUp, limitMs))]);
}

/** Uploads what was done offline, then fetches the page again so that it includes it. */
async function reloadAfterUpload(event: FetchEvent): Promise<Response | undefined> {
  const sending = uploadAll();
  event.waitUntil(sending);
  return (await sending) ? fetch(event.request).catch(() => undefined) : undefined;
}

export async function openPage(
  event: FetchEvent,
  offlinePage: () => Promise<Response | undefined>,
): Promise<Response> {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname === OFFLINE_PATH) return (await offlinePage()) ?? fetch(request);
  const asked = fetch(request);
  const answered = asked.catch(() => undefined);
  // Check now, since another tab may upload everything while this page is loading.
  const hadUploads = hasUploads().catch(() => false);
  // No timeout for a player who has just left the offline page, and does not want it back.
  const withTimeout = PLAY_PATHS.includes(pathname) && !request.referrer.endsWith(OFFLINE_PATH);
  const page = await (withTimeout ? withinTimeout(TIMEOUT_MS, answered) : answered);
  if (!page || isServerDown(page)) return (await offlinePage()) ?? asked;
  if (!page.ok || !(await hadUploads)) return page;
  return (await withinTimeout(TIMEOUT_MS, reloadAfterUpload(event))) ?? page;
}

/** Posts the new-game form. If the server is down, passes its choices to the offline page. */
export async function postNewGame(request: Request): Promise<Response> {
  const copy = request.clone();
  const page = await fetch(request).catch(() => undefined);
  if (page && !isServerDown(page)) return page;
  const form = new URLSearchParams(await copy.text());
  const choices = [...form].filter(([name]) => ["suits", "difficulty", "seed"].includes(name));
  return Response.redirect(`${OFFLINE_PATH}?${new URLSearchParams(choices)}`, 303);
}
