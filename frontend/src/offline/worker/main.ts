/// <reference lib="webworker" />
/** The service worker. It caches the offline page and its files, and never a player's own page. */
import { getCacheKeyForURL, matchPrecache, type PrecacheEntry, precache } from "workbox-precaching";
import { PLAY_PATHS } from "../paths";
import { latestPlayer, setAccount, settingsOf } from "../player";
import { hasUploads, uploadAll } from "../upload";
import type { PageReport } from "../worker-client";
import { openPage, postNewGame } from "./navigation";
import { followNotification, showPush } from "./notifications";

/** Filled in by `tools/service-worker.js`. */
declare const CACHED_FILES: PrecacheEntry[];
declare const self: ServiceWorkerGlobalScope & {
  /** Filled in by `spider_site/views/offline.py`: each language's offline page and its files. */
  SHELLS: Record<string, [page: string, ...files: string[]]>;
};

const pages = Object.values(self.SHELLS).flat();
precache([...CACHED_FILES, ...pages.map((url) => ({ url, revision: null }))]);

async function offlinePage(): Promise<Response | undefined> {
  const { language = "auto" } = await latestPlayer().then(settingsOf, () => ({ language: "auto" }));
  const wanted = [language, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  const [page] = wanted.flatMap((code) => self.SHELLS[code] ?? []);
  return matchPrecache(page ?? "");
}

async function onPageReport(pageReport: PageReport): Promise<void> {
  if (pageReport) await setAccount(pageReport.account, pageReport.preferences);
  if (await hasUploads()) await uploadAll();
}

// Safe to take over at once: an open page has loaded all its code, and its game is stored.
self.addEventListener("install", () => self.skipWaiting());
// No navigation preload: if a preload fails, Firefox shows its error page whatever we answer.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(onPageReport(event.data)));
self.addEventListener(
  "push",
  (event) => event.data && event.waitUntil(showPush(event.data.json())),
);
self.addEventListener("notificationclick", (event) => event.waitUntil(followNotification(event)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const address = origin + pathname + search;
  if (request.mode !== "navigate") {
    if (!getCacheKeyForURL(address)) return;
    event.respondWith(matchPrecache(address).then((file) => file ?? fetch(request)));
  } else if (request.method === "GET") {
    event.respondWith(openPage(event, offlinePage));
  } else if (PLAY_PATHS.includes(pathname)) {
    event.respondWith(postNewGame(request));
  }
});
