/** The race's figures in the site's header, where they cost the cards no room. */

import { RUNS } from "../board/cards";
import { gettext, ngettext } from "../i18n";
import { IconButton } from "../ui/buttons";
import { Figure } from "../ui/figure";
import { formatClock } from "../ui/format";
import { Icon } from "../ui/icon";
import { openSettings } from "../ui/settings-dialog";
import { useSubscription } from "../ui/subscription";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { racersOf, stageOf } from "./state";
import { ordinal } from "./text";

const HURRY_SECONDS = 60;

export function TimeLeft({ client }: RoomProps) {
  const { deadline, time_limit_ms } = client.state.race;
  const seconds = useSecondsUntil(client, deadline);
  return (
    <Figure
      label={gettext("Time left")}
      data-figure="left"
      class={seconds <= HURRY_SECONDS ? "race-hurry" : ""}
    >
      {formatClock(Math.min(seconds * 1000, time_limit_ms))}
    </Figure>
  );
}

export function HeaderTools({ client }: RoomProps) {
  useSubscription(client);
  if (client.connection === "refused") return null;
  const { race, viewers: count } = client.state;
  if (race.phase !== "countdown" && race.phase !== "racing") return null;
  if (stageOf(client.state) === "interim") return null;
  const racers = racersOf(client.state);
  const you = racers.find((racer) => racer.yours);
  const watching = ngettext("%(count)s spectator", "%(count)s spectators", count);
  return (
    <>
      <dl class="table-status">
        {you && (
          <Figure label={gettext("Place")} data-figure="place">
            {ordinal(you.place)}
            <span class="muted small">/{racers.length}</span>
          </Figure>
        )}
        <TimeLeft client={client} />
        {you && race.goal < RUNS && (
          <Figure label={gettext("Runs")} data-figure="runs">
            {you.standing.best[0]}
            <span class="muted small">/{race.goal}</span>
          </Figure>
        )}
        {you && race.goal === RUNS && (
          <Figure label={gettext("Moves")} data-figure="moves">
            {you.standing.moves}
          </Figure>
        )}
      </dl>
      {count > 0 && (
        <span class="muted small" role="img" aria-label={watching}>
          <Icon name="eye" />
          {"\u00a0"}
          <span data-figure="viewers">{count}</span>
        </span>
      )}
      <IconButton icon="settings" label={gettext("Settings")} onClick={() => openSettings()} />
    </>
  );
}
