import { useState } from "preact/hooks";
import { gettext, interpolate } from "../i18n";
import { isDown } from "../net/socket";
import { Button } from "../ui/buttons";
import { errorText } from "../ui/errors";
import { BotButtons } from "./bots";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { Join } from "./joining";
import { AwaitedAnswer, PlayMeanwhile } from "./meanwhile";
import { useOwnStart } from "./next-round";
import { PostButton } from "./post-button";

const LONELY_AFTER_MS = 8000;

type HostProps = RoomProps & { botComing: boolean };

function Waiting({ text }: { text: string }) {
  return (
    <p class="lobby-waiting" role="status">
      <span class="spinner" /> {text}
    </p>
  );
}

function VisitorActions({ client }: RoomProps) {
  return (
    <>
      <Join client={client} />
      <p class="lobby-waiting small">{gettext("Or just stay here to watch.")}</p>
    </>
  );
}

function HostActions({ client, botComing }: HostProps) {
  const { race, seats } = client.state;
  const others = seats.filter(({ seat, ghost }) => seat !== race.host && !ghost);
  const ready = others.filter((seat) => seat.ready && seat.present).length;
  const awaited = race.rated && ready < others.length;
  const callOff = useOwnStart(client);
  const tally = { ready, all: others.length };
  return (
    <>
      <Button
        look="primary large"
        disabled={seats.length < 2 || awaited || botComing}
        icon="flag"
        onClick={() => client.send({ type: "start" })}
      >
        {gettext("Start the race")}
      </Button>
      {callOff ? (
        <div class="row centre">
          <Waiting text={gettext("Starting as soon as everyone is here")} />
          <Button look="small" onClick={callOff}>
            {gettext("Wait")}
          </Button>
        </div>
      ) : seats.length < 2 ? (
        <Waiting text={gettext("Waiting for someone to join")} />
      ) : (
        <p class="lobby-waiting" role="status">
          {ready === others.length
            ? gettext("Everyone is ready.")
            : interpolate(gettext("Rivals ready: %(ready)s of %(all)s"), tally)}
        </p>
      )}
      {awaited && <p class="lobby-waiting small">{errorText("not_ready")}</p>}
    </>
  );
}

function RacerActions({ client }: RoomProps) {
  const { seats, you } = client.state;
  const ready = seats.some((seat) => seat.seat === you.seat && seat.ready);
  return (
    <>
      <Button
        look={ready ? "large" : "primary large"}
        aria-pressed={ready}
        icon="check"
        onClick={() => client.send({ type: "ready", ready: !ready })}
      >
        {gettext("I’m ready")}
      </Button>
      <Waiting text={gettext("Waiting for the host to start")} />
    </>
  );
}

function LoneOffer({ client }: RoomProps) {
  const [offerAt] = useState(() => client.now() + LONELY_AFTER_MS);
  if (useSecondsUntil(client, offerAt) > 0) return null;
  const action = client.address("instead/");
  return (
    <div class="notice stack lobby-offer" role="status">
      <strong>{gettext("Nobody yet. Keep waiting, or play now:")}</strong>
      <BotButtons client={client} start />
      {client.arrival.ghost_on_offer && (
        <PostButton client={client} action={action} fields={{ choice: "ghost" }}>
          {gettext("Race a player’s ghost")}
        </PostButton>
      )}
    </div>
  );
}

function QuickActions({ client }: RoomProps) {
  const { gathers_until } = client.state.race;
  const seconds = useSecondsUntil(client, gathers_until);
  // With no connection, the player is not in the queue. The banner says so.
  if (isDown(client.link)) return null;
  if (gathers_until === null) {
    return (
      <>
        <Waiting text={gettext("Looking for rivals")} />
        <PlayMeanwhile client={client} />
        <LoneOffer client={client} />
      </>
    );
  }
  if (client.state.seats.some((seat) => seat.playing_solo)) {
    return <AwaitedAnswer client={client} seconds={seconds} />;
  }
  const soon = interpolate(gettext("Others can join for %(seconds)s s more"), { seconds });
  return <Waiting text={seconds ? soon : gettext("Starting as soon as everyone is here")} />;
}

export function LobbyActions({ client, botComing }: HostProps) {
  const { race, you } = client.state;
  if (you.seat === null && !you.host) return <VisitorActions client={client} />;
  if (race.quick) return <QuickActions client={client} />;
  return you.host ? (
    <HostActions client={client} botComing={botComing} />
  ) : (
    <RacerActions client={client} />
  );
}

export function LeaveButton({ client }: RoomProps) {
  // Leaving costs a host the room, so the host gets a confirmation page.
  if (client.state.you.host) {
    return (
      <a class="button quiet small" href={client.address("leave/")}>
        {gettext("Leave the room")}
      </a>
    );
  }
  function leave(): void {
    if (!client.send({ type: "leave" })) return;
    client.subscribe(() => {
      if (client.state.you.seat === null) location.assign("/races/");
    });
  }
  return (
    <Button look="quiet small" onClick={leave}>
      {gettext("Leave the room")}
    </Button>
  );
}
