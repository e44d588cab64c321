import { useEffect, useState } from "preact/hooks";
import { CELEBRATION_MS } from "../board/timing";
import { gettext } from "../i18n";
import { LinkButton } from "../ui/buttons";
import { ConnectionBanner } from "../ui/connection-banner";
import { Loading } from "../ui/spinner";
import { useSubscription } from "../ui/subscription";
import { AfterAttempt, BeforeAttempt } from "./anytime";
import type { RoomProps } from "./client";
import { OutOfClub } from "./club-link";
import { Lobby } from "./lobby";
import { RacerView } from "./racer-view";
import { Results } from "./results";
import { SpectatorView } from "./spectator-view";
import { type RaceState, type Stage, stageOf, yourStanding } from "./state";
import "./room.css";

/** Keeps a winner at their table until the win animation ends. */
function useStage(state: RaceState): Stage {
  const stage = stageOf(state);
  const [settled, settle] = useState(stage);
  const celebrating = settled === "racing" && yourStanding(state)?.status === "won";
  useEffect(() => {
    if (!celebrating) return settle(stage);
    const timer = setTimeout(() => settle("loading"), CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [stage, celebrating]);
  return celebrating ? "racing" : stage;
}

export function RaceRoom({ client }: RoomProps) {
  useSubscription(client);
  const { race, you } = client.state;
  const stage = useStage(client.state);
  // Only members are let into a club's race.
  if (client.connection === "refused" && client.page.club && !race.shared_start)
    return <OutOfClub />;
  return (
    <div key={stage} class="race-room" data-stage={stage} data-phase={race.phase}>
      {stage !== "racing" && <ConnectionBanner status={client.connection} />}
      {stage === "lobby" &&
        (race.shared_start ? <Lobby client={client} /> : <BeforeAttempt client={client} />)}
      {stage === "interim" && <AfterAttempt client={client} />}
      {stage === "racing" && you.game && <RacerView client={client} gameId={you.game} />}
      {stage === "watching" && <SpectatorView client={client} />}
      {stage === "results" && <Results client={client} />}
      {stage === "loading" && <Loading />}
      {stage === "closed" && (
        <div class="empty">
          <h1>
            {race.phase === "finished"
              ? gettext("This race closed before anyone played")
              : gettext("This room has closed")}
          </h1>
          <LinkButton variant="primary" href="/races/">
            {gettext("Find another race")}
          </LinkButton>
        </div>
      )}
    </div>
  );
}
