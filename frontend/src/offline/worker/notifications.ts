/// <reference lib="webworker" />
/** Shows the server's push messages, and opens their pages. */
import type { PushMessage } from "../../protocol.generated";

declare const self: ServiceWorkerGlobalScope;

const STOP = "stop";

export function showPush(message: PushMessage): Promise<void> {
  const options = {
    body: message.body,
    icon: message.icon,
    lang: message.language,
    // A later message about the same page replaces this one, and is announced again.
    tag: message.url,
    renotify: true,
    data: message,
    actions: [{ action: STOP, title: message.stop_label }],
  };
  return self.registration.showNotification(message.title, options);
}

/** A tab on another page may hold a game, so it is used only if no new one can be opened. */
export async function followNotification(event: NotificationEvent): Promise<unknown> {
  const message: PushMessage = event.notification.data;
  event.notification.close();
  if (event.action === STOP) {
    // By its path, since the site's links may use another of its names.
    const { pathname, search } = new URL(message.stop_url);
    return fetch(pathname + search, { method: "POST" });
  }
  const tabs = await self.clients.matchAll({ type: "window" });
  const open = tabs.find((tab) => tab.url === message.url);
  if (open) return open.focus();
  return self.clients.openWindow(message.url).catch(() => tabs[0]?.navigate(message.url));
}
