import { ask, type Failure } from "../../ui/job";
import { byId } from "../../ui/page";

let earlier: Promise<unknown> = Promise.resolve();

/** The page's CSRF token, with these fields. */
export function formWith(fields: Record<string, string> = {}): FormData {
  const form = new FormData(byId("csrf") as HTMLFormElement);
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** The request outlives the page. */
export function post<Answer extends object>(
  address: string,
  fields?: Record<string, string>,
): Promise<Answer | Failure> {
  return ask<Answer>(address, { method: "POST", body: formWith(fields), keepalive: true });
}

/** One post at a time, so that changes arrive in order, and a first visit makes only one guest. */
export function inTurn<Answer>(send: () => Promise<Answer>): Promise<Answer> {
  const answer = earlier.then(send);
  earlier = answer;
  return answer;
}
