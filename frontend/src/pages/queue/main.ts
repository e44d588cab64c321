/** Keeps a solo player in the quick-race queue, and asks them to race when a rival arrives. */
import { isDown, isFinal, openSocket } from "../../net/socket";
import type { RaceReply, RaceRequest, Room } from "../../protocol.generated";
import { keepAboveDialogs } from "../../ui/above-dialogs";
import { connectionText } from "../../ui/connection-text";
import { byId } from "../../ui/page";
import "./queue.css";

type Stage = "waiting" | "asked" | "cut-off" | "dropped";

// A strip rather than a dialog, so that a tap or key meant for the cards cannot answer it.
const strip = byId("queue");
keepAboveDialogs(strip);
const usualTitle = document.title;
let room: Room | undefined;
let seat: number | null | undefined;
let leaving = false;
let counting: number | undefined;

const socket = openSocket<RaceRequest, RaceReply>(`/ws/races/${strip.dataset.race}/`, {
  onMessage(message) {
    if (message.type === "room") room = message;
    if (message.type === "you") seat = message.seat;
    if (room && seat !== undefined) follow(room);
  },
  onStatus(status) {
    strip.querySelector("[data-trouble]")?.replaceChildren(connectionText(status) ?? "");
    // On reconnection the server resends the room, which sets the stage again.
    if (isDown(status)) show(isFinal(status) ? "dropped" : "cut-off");
  },
});

function follow({ race, seats }: Room): void {
  const own = seats.find((one) => one.seat === seat);
  if (own?.playing_solo && race.phase === "lobby") {
    show(race.gathers_until === null ? "waiting" : "asked");
    if (race.gathers_until !== null) countDownTo(race.gathers_until);
    return;
  }
  // Close the socket: a player who accepted must not count as present until they open the room.
  socket.close();
  if (!own) show("dropped");
  if (own || leaving) dismiss();
}

function show(stage: Stage): void {
  clearTimeout(counting);
  if (stage === strip.dataset.stage) return;
  strip.dataset.stage = stage;
  for (const part of strip.querySelectorAll<HTMLElement>("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").includes(stage);
  }
  const call = strip.querySelector("strong")?.textContent;
  document.title = stage === "asked" ? `${call} · ${usualTitle}` : usualTitle;
}

function countDownTo(instant: number): void {
  const left = Math.max(instant - socket.serverNow(), 0);
  strip.querySelector("[data-seconds]")?.replaceChildren(String(Math.ceil(left / 1000)));
  if (left) counting = window.setTimeout(() => countDownTo(instant), left % 1000 || 1000);
}

function dismiss(): void {
  show("dropped");
  strip.hidden = true;
  byId("queue-place").hidden = true;
}

strip.querySelector("[data-leave]")?.addEventListener("click", () => {
  leaving = socket.send({ type: "leave" });
  if (leaving) return;
  // With no connection, the server frees the seat by itself.
  socket.close();
  dismiss();
});
