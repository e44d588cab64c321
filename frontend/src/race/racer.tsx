/** A racer's own table, with the rivals beside it. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { RUNS } from "../board/cards";
import { gettext, pgettext } from "../i18n";
import { openSocket } from "../net/socket";
import { type GameTable, mountTable } from "../table/table";
import { Button, IconButton } from "../ui/buttons";
import { confirmDialog, openDialog } from "../ui/dialog";
import { naming } from "../ui/naming";
import { useSubscription } from "../ui/subscription";
import { ChatPanel } from "./chat";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { Countdown } from "./countdown";
import { Notices } from "./notices";
import { SeatMenu } from "./seats";
import { reasonFor, Standings } from "./standings";
import { isAnytime, type Racer, racersOf } from "./state";
import { outcomeText, placingRule, racerName, stakesOf } from "./words";
import "./arena.css";

const GRACE_SECONDS = 60;

/** Returns a function that closes the dialog. */
function offerWaysOut(table: GameTable): () => void {
  async function forfeit(): Promise<void> {
    const sure = await confirmDialog({
      title: gettext("Forfeit the race?"),
      text: gettext("You will be placed last, however far you have come."),
      action: gettext("Forfeit"),
      danger: true,
    });
    if (sure) await table.commands.send(["forfeit"]);
  }
  return openDialog(gettext("Stop racing?"), (close) => {
    const closing = (choose: () => unknown) => () => {
      close();
      choose();
    };
    return (
      <>
        <p>
          {gettext(
            "If you are stuck, your best position so far decides your place, and you can watch the others. A forfeit places you last.",
          )}
        </p>
        <div class="dialog-actions">
          <Button data-autofocus onClick={close}>
            {gettext("Keep racing")}
          </Button>
          <Button look="danger" onClick={closing(forfeit)}>
            {gettext("Forfeit")}
          </Button>
          <Button look="primary" onClick={closing(() => table.commands.send(["stop"]))}>
            {gettext("I’m stuck")}
          </Button>
        </div>
      </>
    );
  });
}

/** The standings and the chat, for a screen with no room to keep them in sight. */
function Details({ client }: RoomProps) {
  useSubscription(client);
  return (
    <div class="stack">
      <Standings
        racers={racersOf(client.state)}
        tools={(racer) => <SeatMenu client={client} seat={racer} />}
      />
      <p class="muted small">{placingRule()}</p>
      {!isAnytime(client.state.race) && <ChatPanel client={client} />}
    </div>
  );
}

function Situation({ client }: RoomProps) {
  const { race } = client.state;
  const racers = racersOf(client.state);
  const you = racers.find((racer) => racer.yours);
  const winner =
    !isAnytime(race) && racers.find(({ standing, ghost }) => standing.status === "won" && !ghost);
  const seconds = useSecondsUntil(client, winner ? race.deadline : null);
  // The win is heard a moment before the nearer deadline that it brings.
  if (!winner || seconds > GRACE_SECONDS || you?.standing.status !== "playing") {
    return (
      <p class="arena-situation">{you && race.phase === "racing" && reasonFor(you, racers)}</p>
    );
  }
  const text = gettext("%(name)s has won. %(seconds)s s to earn your place!");
  return (
    <p class="arena-situation race-hurry">{naming(text, { name: racerName(winner), seconds })}</p>
  );
}

function Triumph({ you }: { you: Racer | undefined }) {
  if (you?.standing.status !== "won") return null;
  return (
    <p class="race-triumph">
      <strong>{you.goal < RUNS ? gettext("Goal reached!") : gettext("Table cleared!")}</strong>
      {outcomeText(you.standing)}
    </p>
  );
}

export function RacerView({ client, gameId }: RoomProps & { gameId: string }) {
  const holder = useRef<HTMLDivElement>(null);
  const table = useRef<GameTable | null>(null);
  const closeDialog = useRef<(() => void) | null>(null);
  function stop(): void {
    closeDialog.current = table.current && offerWaysOut(table.current);
  }
  useLayoutEffect(() => {
    if (!holder.current) return;
    const mounted = mountTable(holder.current, {
      connect: (handlers) => openSocket(`/ws${client.address(`games/${gameId}/`)}`, handlers),
      room: client,
      // The header has the race's own figures, and the score decides nothing here.
      statusBar: document.createElement("div"),
      waysOut: [{ label: gettext("I’m stuck"), choose: () => mounted.commands.send(["stop"]) }],
    });
    table.current = mounted;
    return () => {
      closeDialog.current?.();
      mounted.destroy();
    };
  }, [gameId]);
  const { race } = client.state;
  const racers = racersOf(client.state);
  const stakes = stakesOf(race).join(" · ");
  const talking = !isAnytime(race);
  const details = talking ? pgettext("race", "Standings and chat") : pgettext("race", "Standings");
  function openDetails(): void {
    closeDialog.current = openDialog(details, () => <Details client={client} />);
  }
  return (
    <div class="arena arena-racing">
      <h1 class="visually-hidden">{gettext("Your table")}</h1>
      <div class="arena-main">
        <div class="arena-table" ref={holder} />
        <Countdown client={client} />
        <Notices client={client} />
        <Triumph you={racers.find(({ yours }) => yours)} />
      </div>
      <aside class="arena-side">
        {stakes && <p class="arena-stake">{stakes}</p>}
        <Standings racers={racers} brief />
        <Situation client={client} />
        {talking && <ChatPanel client={client} />}
        <div class="arena-buttons">
          <IconButton icon={talking ? "chat" : "chart"} label={details} onClick={openDetails} />
          <Button look="arena-stop" disabled={race.phase !== "racing"} icon="flag" onClick={stop}>
            <span>{gettext("Stop racing")}</span>
          </Button>
        </div>
      </aside>
    </div>
  );
}
