/** The player's own duel: their table, and the arena's figures in the site's header. */

import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { gettext } from "../i18n";
import type { RaceClient } from "../race/client";
import { TimeLeft } from "../race/header-tools";
import { RacerView } from "../race/racer-view";
import { SpectatorView } from "../race/spectator-view";
import { stageOf, yourStanding } from "../race/state";
import { ordinal } from "../race/text";
import { IconButton } from "../ui/buttons";
import { Figure } from "../ui/figure";
import { byId } from "../ui/page";
import { openSettings } from "../ui/settings-dialog";
import { Loading } from "../ui/spinner";
import { useSubscription } from "../ui/subscription";
import { toast } from "../ui/toast";
import type { ArenaProps } from "./client";
import { isOnStreak } from "./text";

type Props = ArenaProps & { race: RaceClient };

function HeaderTools({ client, race }: Props) {
  useSubscription(client);
  const { standing, paused } = client.you;
  function togglePause(): void {
    if (!client.send({ type: "pause", paused: !paused })) return;
    toast(
      paused ? gettext("You will get another duel.") : gettext("You will pause after this duel."),
    );
  }
  return (
    <>
      <dl class="table-status">
        {standing && (
          <Figure label={gettext("Arena")} data-figure="place">
            {ordinal(standing.place)}
            <span class="muted small">/{client.arena.players}</span>
          </Figure>
        )}
        <TimeLeft client={race} />
      </dl>
      <IconButton
        icon={paused ? "play" : "pause"}
        label={gettext("Pause after this duel")}
        aria-pressed={paused}
        onClick={togglePause}
      />
      <IconButton icon="settings" label={gettext("Settings")} onClick={() => openSettings()} />
    </>
  );
}

export function Duel({ client, race }: Props) {
  useLayoutEffect(() => {
    render(<HeaderTools client={client} race={race} />, byId("header-tools"));
    return () => render(null, byId("header-tools"));
  }, [race]);
  const { game } = race.state.you;
  const status = yourStanding(race.state)?.status;
  if (!game || stageOf(race.state) === "loading") return <Loading />;
  if (status === "stopped" || status === "forfeited") return <SpectatorView client={race} />;
  const { standing } = client.you;
  const person = race.state.seats.every(({ ghost }) => !ghost);
  const stakes = person && standing && isOnStreak(standing) ? gettext("A win is worth 4") : "";
  return <RacerView client={race} gameId={game} stakes={stakes} />;
}
