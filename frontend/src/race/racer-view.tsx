import { useLayoutEffect, useRef } from "preact/hooks";
import { RUNS } from "../board/cards";
import { gettext, interpolate, pgettext } from "../i18n";
import { openSocket } from "../net/socket";
import { type GameTable, mountTable } from "../table/table";
import { Button, IconButton } from "../ui/buttons";
import { confirmDialog, openDialog } from "../ui/dialog";
import { useSubscription } from "../ui/subscription";
import { withNames } from "../ui/with-names";
import { ChatPanel } from "./chat";
import type { RaceClient, RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { Countdown } from "./countdown";
import { EventNotices } from "./event-notices";
import { noteUnconfirmedWin } from "./late-win";
import { SeatMenu } from "./seats";
import { reasonFor, Standings } from "./standings";
import { type Racer, type RaceState, racersOf } from "./state";
import { outcomeText, placingRule, racerName, roundAndGoal } from "./text";
import "./live-race.css";

const GRACE_SECONDS = 60;

/** What "I'm stuck" will do. */
function stuckText(state: RaceState): string {
  const rivals = racersOf(state).filter(({ yours }) => !yours);
  const playing = rivals.filter(({ standing }) => standing.status === "playing");
  const ghosts = playing.filter(({ ghost }) => ghost);
  const sentences = [gettext("If you are stuck, your best position so far decides your place.")];
  if (ghosts.length > 0) {
    const text =
      ghosts.length === 1
        ? gettext("%(names)s plays on until the time limit, and may still pass you.")
        : gettext("%(names)s play on until the time limit, and may still pass you.");
    sentences.push(interpolate(text, { names: ghosts.map(racerName).join(", ") }));
  }
  if (state.race.shared_start) {
    const watchable = playing.length > ghosts.length;
    sentences.push(
      watchable ? gettext("You can watch the others.") : gettext("You get the result at once."),
    );
  }
  return [...sentences, gettext("A forfeit places you last.")].join(" ");
}

function StuckText({ client }: RoomProps) {
  useSubscription(client);
  return <p>{stuckText(client.state)}</p>;
}

/** Returns a function that closes the dialog. */
function openStopDialog(client: RaceClient, table: GameTable): () => void {
  async function forfeit(): Promise<void> {
    const sure = await confirmDialog({
      title: gettext("Forfeit the race?"),
      text: gettext("You will be placed last, however far you have come."),
      action: gettext("Forfeit"),
      danger: true,
    });
    if (sure) await table.commands.send(["forfeit"]);
  }
  return openDialog(gettext("Stop racing?"), (close, closeThen) => (
    <>
      <StuckText client={client} />
      <div class="dialog-actions">
        <Button data-autofocus onClick={close}>
          {gettext("Keep racing")}
        </Button>
        <Button variant="danger" onClick={closeThen(forfeit)}>
          {gettext("Forfeit")}
        </Button>
        <Button variant="primary" onClick={closeThen(() => table.commands.send(["stop"]))}>
          {gettext("I’m stuck")}
        </Button>
      </div>
    </>
  ));
}

/** The standings and the chat in a dialog, for screens too small to show them beside the table. */
function Details({ client }: RoomProps) {
  useSubscription(client);
  return (
    <div class="stack">
      <Standings
        racers={racersOf(client.state)}
        tools={(racer) => <SeatMenu client={client} seat={racer} />}
      />
      <p class="muted small">{placingRule()}</p>
      {client.state.race.shared_start && <ChatPanel client={client} />}
    </div>
  );
}

function PlaceStatus({ client }: RoomProps) {
  const { race } = client.state;
  const racers = racersOf(client.state);
  const you = racers.find((racer) => racer.yours);
  const winner =
    race.shared_start && racers.find(({ standing, ghost }) => standing.status === "won" && !ghost);
  const seconds = useSecondsUntil(client, winner ? race.deadline : null);
  // The win arrives just before the shorter deadline that it causes, so wait for that deadline.
  if (!winner || seconds > GRACE_SECONDS || you?.standing.status !== "playing") {
    return <p class="live-status">{you && race.phase === "racing" && reasonFor(you, racers)}</p>;
  }
  const text = gettext("%(name)s has won. %(seconds)s s to earn your place!");
  return (
    <p class="live-status race-hurry">
      {withNames(text, { name: racerName(winner) }, { seconds })}
    </p>
  );
}

function WinBanner({ you }: { you: Racer | undefined }) {
  if (you?.standing.status !== "won") return null;
  return (
    <p class="race-win">
      <strong>{you.goal < RUNS ? gettext("Goal reached!") : gettext("Table cleared!")}</strong>
      {outcomeText(you.standing)}
    </p>
  );
}

interface Props extends RoomProps {
  gameId: string;
  /** What is at stake, shown after the round and the goal. */
  stakes?: string;
}

export function RacerView({ client, gameId, stakes }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const table = useRef<GameTable | null>(null);
  const closeDialog = useRef<(() => void) | null>(null);
  function stop(): void {
    closeDialog.current = table.current && openStopDialog(client, table.current);
  }
  useLayoutEffect(() => {
    if (!holder.current) return;
    // A dialog opened in the lobby would cover the cards.
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const mounted = mountTable(holder.current, {
      connect: (handlers) => openSocket(`/ws${client.address(`games/${gameId}/`)}`, handlers),
      room: client,
      // Detached, because the header shows the race's own figures, and the score does not count.
      statusBar: document.createElement("div"),
      exits: [{ label: gettext("Stop racing"), choose: stop }],
    });
    table.current = mounted;
    noteUnconfirmedWin(mounted.client, gameId);
    return () => {
      closeDialog.current?.();
      mounted.destroy();
    };
  }, [gameId]);
  const { race } = client.state;
  const racers = racersOf(client.state);
  const summary = [...roundAndGoal(race), stakes].filter(Boolean).join(" · ");
  const talking = race.shared_start;
  const details = talking ? pgettext("race", "Standings and chat") : pgettext("race", "Standings");
  function openDetails(): void {
    closeDialog.current = openDialog(details, () => <Details client={client} />);
  }
  return (
    <div class="live-race live-racing">
      <h1 class="visually-hidden">{gettext("Your table")}</h1>
      <div class="live-main">
        <div class="live-table" ref={holder} />
        <Countdown client={client} />
        <EventNotices client={client} />
        <WinBanner you={racers.find(({ yours }) => yours)} />
      </div>
      <aside class="live-side">
        {summary && <p class="live-summary">{summary}</p>}
        <Standings racers={racers} brief />
        <PlaceStatus client={client} />
        {talking && <ChatPanel client={client} />}
        <div class="live-buttons">
          <IconButton icon={talking ? "chat" : "chart"} label={details} onClick={openDetails} />
          <Button variant="live-stop" disabled={race.phase !== "racing"} icon="flag" onClick={stop}>
            <span>{gettext("Stop racing")}</span>
          </Button>
        </div>
      </aside>
    </div>
  );
}
