/** Shows an account's challenges on every page. The socket also marks the account as online. */
import { openSocket } from "../../net/socket";
import type { ChallengeInfo, PlayerReply, PlayerRequest } from "../../protocol.generated";
import { keepAboveDialogs } from "../../ui/above-dialogs";
import { byId } from "../../ui/page";
import { toast } from "../../ui/toast";
import { noticeFor, racePath, stageOf } from "./notice";
import "./challenges.css";

const SESSION_FORMS = /^\/accounts\/(logout|delete|password)\//;

const container = byId("challenges");
container.toggleAttribute("data-floating", true);
keepAboveDialogs(container);
/** Keyed by opponent, since two players' challenges to each other are merged into one. */
const acceptedHere = new Set<string>();
const blockedHere = new Set<ChallengeInfo>();
/** Unchanged notices are reused, so that they keep the focus. */
let notices = new Map<string, HTMLElement>();

const socket = openSocket<PlayerRequest, PlayerReply>("/ws/player/", {
  onMessage(message) {
    if (message.type === "challenges") show(message.challenges);
    else if (message.code === "too_many_rooms") showError(container.dataset.tooManyRooms);
    else if (message.code === "too_fast" || message.code === "unavailable") showError();
  },
  onStatus(status) {
    container.dataset.link = status;
    if (status === "open" && document.hidden) reportAway();
  },
});
document.addEventListener("visibilitychange", reportAway);

function reportAway(): void {
  socket.send({ type: "away", away: document.hidden });
}

function showError(reason = container.dataset.failed): void {
  blockedHere.clear();
  toast(reason ?? "", "error");
}

function show(challenges: ChallengeInfo[]): void {
  const earlier = notices;
  notices = new Map();
  for (const challenge of challenges) {
    const { id, race, opponent } = challenge;
    if (race && location.pathname === racePath(race)) {
      socket.send({ type: "dismiss", challenge: id });
      continue;
    }
    const key = `${id} ${stageOf(challenge)}`;
    if (race && !earlier.has(key)) {
      const waiting = earlier.has(`${id} sent`) && isIdle();
      if (acceptedHere.delete(opponent) || waiting) location.assign(racePath(race));
    }
    notices.set(key, earlier.get(key) ?? container.appendChild(liveNotice(challenge)));
  }
  for (const [key, notice] of earlier) if (!notices.has(key)) notice.remove();
  for (const blocked of blockedHere) {
    if (notices.has(`${blocked.id} received`)) continue;
    blockedHere.delete(blocked);
    toast(container.dataset.blocked?.replace("{name}", blocked.opponent) ?? "");
  }
}

/** An idle challenger is taken straight to the race. One who is playing gets a link instead. */
function isIdle(): boolean {
  return !document.hidden && !document.querySelector(".game-table");
}

function liveNotice(info: ChallengeInfo): HTMLElement {
  const challenge = info.id;
  const requests: Record<string, PlayerRequest> = {
    accept: { type: "accept", challenge },
    decline: { type: "decline", challenge },
    block: { type: "decline", challenge, block: true },
    dismiss: { type: "dismiss", challenge },
  };
  const notice = noticeFor(info);
  notice.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const request = requests[target.value];
    if (!request) {
      // The other buttons name a stage to show: "blocking" asks first, and "received" goes back.
      notice.replaceChildren(...noticeFor(info, target.value).children);
      notice.querySelector<HTMLElement>("[data-focus]")?.focus();
    } else if (!socket.send(request)) showError();
    else if (target.value === "accept") acceptedHere.add(info.opponent);
    else if (target.value === "block") blockedHere.add(info);
  });
  return notice;
}

// Close the socket first: it leaves the page when its session ends, which would abort this form.
document.addEventListener("submit", ({ target }) => {
  const address = (target as HTMLFormElement).getAttribute("action") ?? location.pathname;
  if (SESSION_FORMS.test(address)) socket.close();
});
