/** What there is to do in a lobby, for a visitor, a racer, the host or a quick racer. */
import { useState } from "preact/hooks";
import { gettext, interpolate } from "../i18n";
import { Button } from "../ui/buttons";
import { errorText } from "../ui/errors";
import { BotButtons } from "./bots";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { AwaitedAnswer, PlayMeanwhile } from "./meanwhile";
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
  const { race, seats, you } = client.state;
  if (you.kicked || seats.length >= race.capacity) {
    return <p class="notice warning">{errorText(you.kicked ? "kicked" : "room_full")}</p>;
  }
  return (
    <>
      <PostButton client={client} action={client.address("join/")} look="primary large block">
        {gettext("Join the race")}
      </PostButton>
      <p class="lobby-waiting small">{gettext("Or just stay here to watch.")}</p>
    </>
  );
}

function HostActions({ client, botComing }: HostProps) {
  const { race, seats } = client.state;
  const others = seats.filter(({ seat }) => seat !== race.host);
  const ready = others.filter((seat) => seat.ready && seat.present).length;
  const awaited = race.rated && ready < others.length;
  const tally = { ready, all: others.length };
  return (
    <>
      <Button
        look="primary large"
        disabled={others.length === 0 || awaited || botComing}
        icon="flag"
        onClick={() => client.send({ type: "start" })}
      >
        {gettext("Start the race")}
      </Button>
      {others.length === 0 ? (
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
  if (you.seat === null) return <VisitorActions client={client} />;
  if (race.quick) return <QuickActions client={client} />;
  return you.seat === race.host ? (
    <HostActions client={client} botComing={botComing} />
  ) : (
    <RacerActions client={client} />
  );
}

export function LeaveButton({ client }: RoomProps) {
  function leave(): void {
    if (!client.send({ type: "leave" })) return;
    client.subscribe(() => client.state.you.seat === null && location.assign("/races/"));
  }
  return (
    <Button look="quiet small" onClick={leave}>
      {gettext("Leave the room")}
    </Button>
  );
}
