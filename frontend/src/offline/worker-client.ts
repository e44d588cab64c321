import type { Preferences } from "../protocol.generated";
import { navigationType, pageData } from "../ui/page";
import { SERVICE_WORKER_PATH } from "./paths";

/** Who the page was served to. Null only tells the worker that the network may be back. */
export type PageReport = { account: string; preferences: Preferences } | null;

/** Long enough for the page to load its images and deal its cards first. */
const INSTALL_AFTER_MS = 1000;

/** Null on error pages, the offline page and pages restored from history, which may be outdated. */
function pageReport(preferences = pageData<Preferences>("preferences")): PageReport {
  const { account } = document.documentElement.dataset;
  if (account === undefined || navigationType() === "back_forward") return null;
  return { account, preferences };
}

async function install(workers: ServiceWorkerContainer): Promise<void> {
  await workers.register(SERVICE_WORKER_PATH);
  const registration = await workers.getRegistration();
  (registration?.active ?? registration?.installing)?.postMessage(pageReport());
}

export function connectServiceWorker(): void {
  const workers = navigator.serviceWorker;
  if (!workers) return; // Plain HTTP has no service workers.
  const installSoon = () => setTimeout(() => install(workers).catch(() => {}), INSTALL_AFTER_MS);
  if (workers.controller) workers.controller.postMessage(pageReport());
  else window.addEventListener("load", installSoon);
  window.addEventListener("online", () => workers.controller?.postMessage(null));
  document.addEventListener("preferences", (event) => {
    workers.controller?.postMessage(pageReport((event as CustomEvent<Preferences>).detail));
  });
}
