import type { ChallengeInfo } from "../../protocol.generated";
import { byId } from "../../ui/page";

export const racePath = (code: string) => `/races/${code}/`;

export function stageOf({ status, yours }: ChallengeInfo): string {
  if (status !== "pending") return status;
  return yours ? "sent" : "received";
}

/** Clones the page's template, keeping only the parts for this challenge at this stage. */
export function noticeFor(challenge: ChallengeInfo, stage = stageOf(challenge)): HTMLElement {
  const { content } = byId("challenge") as HTMLTemplateElement;
  const notice = document.importNode(content.firstElementChild as HTMLElement, true);
  const { suits, rated, days, bot } = challenge;
  const facts = [stage, `suits-${suits}`, rated && "rated", days && "anytime", bot && "bot"];
  for (const part of notice.querySelectorAll<HTMLElement>("[data-when]")) {
    if (!part.dataset.when?.split(" ").some((fact) => facts.includes(fact))) part.remove();
  }
  const opponent = notice.querySelector("[data-opponent]") as HTMLAnchorElement;
  opponent.textContent = challenge.opponent;
  opponent.href = `/players/${encodeURIComponent(challenge.opponent)}/`;
  if (challenge.race) {
    notice.querySelector("[data-race]")?.setAttribute("href", racePath(challenge.race));
  }
  return notice;
}
