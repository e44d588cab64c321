/** Shows an account's challenges on every page. The open socket also marks them as online. */
import { openSocket } from "../../net/socket";
import type { ChallengeInfo, PlayerReply, PlayerRequest } from "../../protocol.generated";
import { element } from "../../ui/page";
import { toast } from "../../ui/toast";
import { noticeFor, racePath, stageOf } from "./notice";
import "./notices.css";

const SESSION_FORMS = /^\/accounts\/(logout|delete|password)\//;

const shelf = element("challenges");
const acceptedHere = new Set<number>();
/** Notices that have not changed stay as they are, and keep the focus. */
let notices = new Map<string, HTMLElement>();

const socket = openSocket<PlayerRequest, PlayerReply>("/ws/player/", {
  onMessage(message) {
    if (message.type === "challenges") show(message.challenges);
    else if (message.code === "too_many_rooms") complain(shelf.dataset.tooManyRooms);
    else if (message.code === "too_fast" || message.code === "unavailable") complain();
  },
  onStatus(status) {
    shelf.dataset.link = status;
  },
});

function complain(reason = shelf.dataset.failed): void {
  toast(reason ?? "", "error");
}

function show(challenges: ChallengeInfo[]): void {
  const earlier = notices;
  notices = new Map();
  for (const challenge of challenges) {
    const { id, race } = challenge;
    if (race && location.pathname === racePath(race)) {
      socket.send({ type: "dismiss", challenge: id });
      continue;
    }
    if (race && (acceptedHere.delete(id) || (earlier.has(`${id} sent`) && isIdle()))) {
      location.assign(racePath(race));
    }
    const key = `${id} ${stageOf(challenge)}`;
    notices.set(key, earlier.get(key) ?? shelf.appendChild(liveNotice(challenge)));
  }
  for (const [key, notice] of earlier) if (!notices.has(key)) notice.remove();
}

/** A challenger who is only waiting is taken to the race. One who is at a table chooses when. */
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
    const request = target instanceof HTMLButtonElement && requests[target.value];
    if (!request) return;
    if (!socket.send(request)) complain();
    else if (request.type === "accept") acceptedHere.add(challenge);
  });
  return notice;
}

// A socket whose session ends reloads the page, which would cut short the form that ended it.
document.addEventListener("submit", ({ target }) => {
  const address = (target as HTMLFormElement).getAttribute("action") ?? location.pathname;
  if (SESSION_FORMS.test(address)) socket.close();
});
