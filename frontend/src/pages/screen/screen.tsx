import { gettext } from "../../i18n";
import type { RoomProps } from "../../race/client";
import { stageOf } from "../../race/state";
import { ConnectionBanner } from "../../ui/connection-banner";
import { useSubscription } from "../../ui/subscription";
import { ScreenLobby } from "./lobby";
import { ScreenRace } from "./race";
import { ScreenResults } from "./results";
import "../../race/live-race.css";
import "./screen.css";

function Stage({ client }: RoomProps) {
  const { race } = client.state;
  const stage = stageOf(client.state);
  const movingOn = race.rematch || (race.phase === "expired" && race.match?.round !== 1);
  if (stage === "loading" || movingOn) {
    return <span class="spinner screen-message" role="img" aria-label={gettext("Loading…")} />;
  }
  if (stage === "closed") return <h1 class="screen-message">{gettext("This room has closed")}</h1>;
  if (stage === "lobby") return <ScreenLobby client={client} />;
  if (stage === "results") return <ScreenResults client={client} />;
  return <ScreenRace client={client} />;
}

export function Screen({ client }: RoomProps) {
  useSubscription(client);
  const { code, phase } = client.state.race;
  return (
    <div class="screen-stage" data-phase={phase}>
      <ConnectionBanner status={client.connection} />
      <Stage key={code} client={client} />
    </div>
  );
}
