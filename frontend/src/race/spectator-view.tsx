import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext, interpolate } from "../i18n";
import { Segment } from "../ui/buttons";
import { useTimeout } from "../ui/hooks";
import { ChatPanel } from "./chat";
import type { RaceClient, RoomProps } from "./client";
import { Countdown } from "./countdown";
import { EventNotices } from "./event-notices";
import { JoinNext } from "./joining";
import { LiveBoard } from "./live-board";
import { LiveChart } from "./live-chart";
import { RacerName } from "./mark";
import { Figures, Standings } from "./standings";
import { type Racer, racersOf } from "./state";
import { delayReason, spectatorRule } from "./terms";
import { ordinal, outcomeText, roundAndGoal } from "./text";
import "./live-race.css";
import "./spectator-view.css";

/** The server sends no more at once. */
const MAX_BOARDS = 12;
/** A new leader holds the lead for this long before the view cuts to them. */
const CUT_AFTER_MS = 1500;

type Focus = "all" | "leader" | number;

/** The seat of the leading racer who is still playing. */
function useLeader(racers: Racer[]): number | undefined {
  const leader = (racers.find(({ standing }) => standing.status === "playing") ?? racers[0])?.seat;
  const [followed, follow] = useState(leader);
  useTimeout(() => follow(leader), CUT_AFTER_MS, [leader]);
  return followed;
}

function statusText({ state }: RaceClient, racers: Racer[], you: Racer | undefined): string {
  if (!you && state.race.delayed) return delayReason(racers);
  if (!you) return roundAndGoal(state.race).join(" · ");
  const waiting = { outcome: outcomeText(you.standing), place: ordinal(you.place) };
  const text = gettext("%(outcome)s. You are %(place)s while the others finish.");
  return state.race.phase === "racing" ? interpolate(text, waiting) : "";
}

export function SpectatorView({ client }: RoomProps) {
  const { race, boards } = client.state;
  const racers = racersOf(client.state);
  const [focus, setFocus] = useState<Focus>("all");
  const leader = useLeader(racers);
  const focused = focus === "all" ? null : focus === "leader" ? leader : focus;
  const shown = racers
    .filter(({ seat }, index) => (focus === "all" ? index < MAX_BOARDS : seat === focused))
    .sort((a, b) => a.seat - b.seat);
  const seats = shown.map(({ seat }) => seat);
  useEffect(() => client.watch(seats), [seats.join()]);
  const main = useRef<HTMLDivElement>(null);
  const toggle = (seat: number) => setFocus(seat === focused ? "all" : seat);
  // On a phone the standings are below the boards.
  useLayoutEffect(() => {
    if (focus !== "all") main.current?.scrollIntoView({ block: "start" });
  }, [focus]);
  const you = racers.find((racer) => racer.yours);
  // Delayed tables can stand still for minutes, so the live chart goes above them.
  const chartFirst = race.delayed && focus === "all";
  return (
    <div class="live-race live-watching">
      <h1 class="visually-hidden">{gettext("Live race")}</h1>
      <div class="live-main" ref={main}>
        <div class="spectator-bar">
          <div class="segmented">
            <Segment chosen={focus === "all"} onClick={() => setFocus("all")}>
              {racers.length > MAX_BOARDS ? gettext("First twelve") : gettext("All tables")}
            </Segment>
            <Segment chosen={focus === "leader"} onClick={() => setFocus("leader")}>
              {gettext("Follow the leader")}
            </Segment>
          </div>
          <p class={you ? "spectator-yours" : "muted"}>{statusText(client, racers, you)}</p>
          <JoinNext client={client} />
        </div>
        {chartFirst && <LiveChart client={client} racers={racers} />}
        <div class="spectator-grid" data-boards={shown.length}>
          {shown.map((racer) => (
            <div
              key={racer.seat}
              class="spectator-seat"
              data-seat={racer.seat}
              data-seq={boards.get(racer.seat)?.seq}
            >
              <button
                type="button"
                aria-pressed={focus !== "all"}
                onClick={() => toggle(racer.seat)}
              >
                <span class="standing-place">{racer.place}</span>
                <RacerName {...racer} />
                <span class="muted">
                  {outcomeText(racer.standing) || <Figures racer={racer} />}
                </span>
              </button>
              <LiveBoard racer={racer} board={boards.get(racer.seat)} />
            </div>
          ))}
        </div>
        <Countdown client={client} />
        <EventNotices client={client} />
      </div>
      <aside class="live-side">
        <Standings racers={racers} onChoose={toggle} chosen={focused ?? null} />
        {!chartFirst && <LiveChart client={client} racers={racers} />}
        <p class="muted">
          {spectatorRule(race)} {gettext("Racers do not hear spectators until they finish.")}
        </p>
        <ChatPanel client={client} />
      </aside>
    </div>
  );
}
