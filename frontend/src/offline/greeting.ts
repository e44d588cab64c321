/** All that an ordinary page does for offline play. The service worker does the rest. */
import type { Preferences } from "../protocol.generated";
import { navigationType, pageData } from "../ui/page";

/** Who the page was served to. Without that, it only says that the network may be back. */
export type Greeting = { account: string; preferences: Preferences } | null;

/** Long enough for the page's own pictures to arrive and its cards to be dealt. */
const INSTALL_AFTER_MS = 1000;

/** The page says who is here unless it is an error, the offline table, or a copy from before. */
function greeting(preferences = pageData<Preferences>("preferences")): Greeting {
  const { account } = document.documentElement.dataset;
  if (account === undefined || navigationType() === "back_forward") return null;
  return { account, preferences };
}

async function install(workers: ServiceWorkerContainer): Promise<void> {
  await workers.register("/service-worker.js");
  const registration = await workers.getRegistration();
  (registration?.active ?? registration?.installing)?.postMessage(greeting());
}

export function greetServiceWorker(): void {
  const workers = navigator.serviceWorker;
  if (!workers) return; // Over plain HTTP.
  // Where the browser refuses a worker, the site simply needs its network.
  const installSoon = () => setTimeout(() => install(workers).catch(() => {}), INSTALL_AFTER_MS);
  if (workers.controller) workers.controller.postMessage(greeting());
  else window.addEventListener("load", installSoon);
  window.addEventListener("online", () => workers.controller?.postMessage(null));
  document.addEventListener("preferences", (event) => {
    workers.controller?.postMessage(greeting((event as CustomEvent<Preferences>).detail));
  });
}
