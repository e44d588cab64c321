import { gettext } from "../i18n";
import type { SeatInfo } from "../protocol.generated";
import { Button, LinkButton } from "../ui/buttons";
import { errorText } from "../ui/errors";
import { withNames } from "../ui/with-names";
import type { RoomProps } from "./client";
import { Join } from "./joining";
import { useAutoStart } from "./next-round";
import { QuickActions } from "./quick-lobby";
import { racerName } from "./text";
import { Waiting } from "./waiting";

type HostProps = RoomProps & { botComing: boolean };

function readinessText(others: SeatInfo[], ready: number) {
  const [learner, ...more] = others.filter(({ learning }) => learning);
  if (more.length > 0) {
    return gettext("%(count)s players are learning the rules. It takes a minute.", {
      count: more.length + 1,
    });
  }
  if (learner) {
    const text = gettext("%(name)s is learning the rules. It takes a minute.");
    return withNames(text, { name: racerName(learner) });
  }
  return ready === others.length
    ? gettext("Everyone is ready.")
    : gettext("Ready: %(ready)s of %(all)s", { ready, all: others.length });
}

function HostActions({ client, botComing }: HostProps) {
  const { race, seats } = client.state;
  const others = seats.filter(({ seat, ghost }) => seat !== race.host && !ghost);
  const ready = others.filter((seat) => seat.ready && seat.present).length;
  const awaited = race.rated && ready < others.length;
  const cancelStart = useAutoStart(client);
  return (
    <>
      <Button
        variant="primary large"
        disabled={seats.length < 2 || awaited || botComing}
        icon="flag"
        onClick={() => client.send({ type: "start" })}
      >
        {gettext("Start the race")}
      </Button>
      {cancelStart ? (
        <div class="row centre">
          <Waiting text={gettext("Starting as soon as everyone is here")} />
          <Button variant="small" onClick={cancelStart}>
            {gettext("Wait")}
          </Button>
        </div>
      ) : seats.length < 2 ? (
        <Waiting text={gettext("Waiting for someone to join")} />
      ) : (
        <p class="lobby-waiting" role="status">
          {readinessText(others, ready)}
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
        variant={ready ? "large" : "primary large"}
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

export function LobbyActions({ client, botComing }: HostProps) {
  const { race, you } = client.state;
  if (you.seat === null && !you.host) return <Join client={client} />;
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
      <LinkButton variant="quiet small" href={client.address("leave/")}>
        {gettext("Leave the room")}
      </LinkButton>
    );
  }
  function leave(): void {
    if (!client.send({ type: "leave" })) return;
    client.subscribe(() => {
      if (client.state.you.seat === null) location.assign("/races/");
    });
  }
  return (
    <Button variant="quiet small" onClick={leave}>
      {gettext("Leave the room")}
    </Button>
  );
}
