import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { Figure } from "../ui/figure";
import { formatClock } from "../ui/format";
import { useRerender, useTimeout } from "../ui/hooks";
import { preferences } from "../ui/preferences";
import { useSubscription } from "../ui/subscription";

function Clock({ client }: { client: GameClient }) {
  const elapsed = client.clockMs();
  useTimeout(useRerender(), client.state?.status === "playing" ? 1000 - (elapsed % 1000) : null);
  return <>{client.clockKnown ? formatClock(elapsed) : "–:––"}</>;
}

export function StatusBar({ client }: { client: GameClient }) {
  useSubscription(client);
  useSubscription(preferences);
  const { state } = client;
  if (!state) return null;
  return (
    <dl class="table-status">
      {!preferences.get().hide_timer && (
        <Figure label={gettext("Time")} data-figure="time">
          <Clock client={client} />
        </Figure>
      )}
      <Figure label={gettext("Moves")} data-figure="moves">
        {state.moves}
      </Figure>
      <Figure label={gettext("Score")} data-figure="score">
        {state.score}
      </Figure>
    </dl>
  );
}
