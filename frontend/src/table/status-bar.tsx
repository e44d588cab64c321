import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { formatClock } from "../ui/format";
import { preferences } from "../ui/preferences";
import { useSubscription } from "../ui/subscription";

function Clock({ client }: { client: GameClient }) {
  const [, setTicks] = useState(0);
  const elapsed = client.clockMs();
  useEffect(() => {
    if (client.state?.status !== "playing") return;
    const untilNextSecond = 1000 - (elapsed % 1000);
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), untilNextSecond);
    return () => clearTimeout(timer);
  });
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
