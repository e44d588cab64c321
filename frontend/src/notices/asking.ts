/** Asks the browser for push, and the server for notices by push or mail. */
import { gettext } from "../i18n";
import { NoConnection, request } from "../net/request";
import { SERVICE_WORKER_PATH } from "../offline/paths";
import type { NoticeChoices } from "../protocol.generated";
import { errorText, noConnectionText } from "../ui/errors";

/** Its message is for the player. */
class Refusal extends Error {}

export function explain(fault: unknown): string {
  if (fault instanceof Refusal) return fault.message;
  return fault instanceof NoConnection ? noConnectionText() : errorText("unavailable");
}

/** Why push cannot work in this browser, or null if it may. */
export function pushObstacle(): string | null {
  if (!window.isSecureContext) {
    return gettext("Browsers allow notifications only on HTTPS, which this site does not use.");
  }
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) {
    return Notification.permission === "denied"
      ? gettext("Notifications are blocked for this site. Allow them in the browser’s settings.")
      : null;
  }
  const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
  return isIos
    ? gettext("On an iPhone or iPad, tap Share, then Add to Home Screen, and ask again from there.")
    : gettext("This browser cannot show notifications.");
}

/** `by_push` is null if the browser has lost the subscription that the server knows. */
export async function currentChoices(): Promise<NoticeChoices> {
  const choices: NoticeChoices = await (await request("/notices/choices.json")).json();
  const subscribed = choices.by_push && !pushObstacle() && (await ownSubscription());
  return subscribed ? choices : { ...choices, by_push: null };
}

async function ownSubscription(): Promise<PushSubscription | null | undefined> {
  const registration = await navigator.serviceWorker?.getRegistration();
  return registration?.pushManager?.getSubscription();
}

/** Call it straight from a click: browsers show their question only then. */
export async function turnOnPush(topics: string[]): Promise<void> {
  if (pushObstacle() || (await Notification.requestPermission()) !== "granted") {
    throw new Refusal(pushObstacle() ?? gettext("The browser did not allow notifications."));
  }
  const { csrf_token, push_key } = await currentChoices();
  const subscription = await subscribe(push_key).catch(() => {
    throw new Refusal(gettext("This browser could not reach its push service."));
  });
  await ask("/notices/push/", csrf_token, topics, { subscription: JSON.stringify(subscription) });
}

async function subscribe(applicationServerKey: string): Promise<PushSubscription> {
  await navigator.serviceWorker.register(SERVICE_WORKER_PATH);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey };
  return pushManager.subscribe(options).catch(async (fault) => {
    // The site at this address had another key when the browser last subscribed.
    if (!(await (await pushManager.getSubscription())?.unsubscribe())) throw fault;
    return pushManager.subscribe(options);
  });
}

export async function turnOffPush(): Promise<void> {
  await ask("/notices/push/off/", (await currentChoices()).csrf_token, []);
  await (await ownSubscription())?.unsubscribe();
}

export async function turnOnMail(topics: string[]): Promise<void> {
  await ask("/notices/mail/", (await currentChoices()).csrf_token, topics);
}

async function ask(path: string, token: string, topics: string[], more = {}): Promise<void> {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, zone, ...more });
  for (const topic of topics) body.append("topics", topic);
  const answer = await request(path, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
  });
  if (answer.status === 400) throw new Refusal((await answer.json()).error);
  if (answer.status === 429) throw new Refusal(errorText("too_fast"));
  if (!answer.ok) throw new Error(`${path} answered ${answer.status}.`);
}
