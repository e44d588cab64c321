/** Makes an event's "Remind me" ask for push, on any page that shows it now or later. */
import { request } from "../net/request";
import { toast } from "../ui/toast";
import { currentChoices, explain, turnOnPush } from "./asking";
import { defineNoticeOffer } from "./offer";

const TOPIC = "events";

/** The reminder is stored first, since the player may never answer the browser's question. */
async function remind(form: HTMLFormElement, button: HTMLElement | null): Promise<void> {
  const body = new FormData(form);
  await request(form.action, { method: "POST", body, redirect: "manual" });
  button?.setAttribute("aria-pressed", "true");
  const { by_push, by_mail } = await currentChoices();
  // If push is refused, the page that follows offers it again, and then says why or offers mail.
  if (![by_push, by_mail].flat().includes(TOPIC)) await turnOnPush([TOPIC]).catch(() => {});
  location.reload();
}

export function askForPushWithReminders(): void {
  defineNoticeOffer();
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.hasAttribute("data-reminds")) return;
    event.preventDefault();
    remind(form, event.submitter).catch((fault) => toast(explain(fault), "error"));
  });
}
