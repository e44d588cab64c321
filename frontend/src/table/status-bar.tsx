import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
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
        <div>
          <dt>{gettext("Time")}</dt>
          <dd data-figure="time">
            <Clock client={client} />
          </dd>
        </div>
      )}
      <div>
        <dt>{gettext("Moves")}</dt>
        <dd data-figure="moves">{state.moves}</dd>
      </div>
      <div>
        <dt>{gettext("Score")}</dt>
        <dd data-figure="score">{state.score}</dd>
      </div>
    </dl>
  );
}
