import { gettext, ngettext } from "../../i18n";
import { EndMatchButton } from "../../race/between-rounds";
import type { RoomProps } from "../../race/client";
import { isMatch } from "../../race/finishers";
import { RacerName } from "../../race/mark";
import { useAutoStart } from "../../race/next-round";
import { andMoreText, roundTitle } from "../../race/podium";
import { Terms } from "../../race/terms";
import { Button } from "../../ui/buttons";
import { formatMoment } from "../../ui/format";
import { Icon } from "../../ui/icon";
import { Controls, FullScreenButton } from "./controls";
import { Invitation, UnreachableNotice } from "./invitation";
import { columnsFor, MAX_NAMES } from "./list-columns";

function Start({ client }: RoomProps) {
  const { race, seats, you } = client.state;
  const cancelStart = useAutoStart(client);
  // Any-time races and quick races have no start button.
  if (!race.shared_start || race.quick) return null;
  if (!you.host) return <p class="muted">{gettext("Waiting for the host to start")}</p>;
  return (
    <>
      <Button
        variant="primary large"
        icon="flag"
        disabled={seats.length < 2}
        onClick={() => client.send({ type: "start" })}
      >
        {gettext("Start the race")}
      </Button>
      {cancelStart && <Button onClick={cancelStart}>{gettext("Wait")}</Button>}
      {race.match?.rounds && race.match.round > 1 && <EndMatchButton client={client} />}
    </>
  );
}

export function ScreenLobby({ client }: RoomProps) {
  const { race, seats } = client.state;
  const unshown = seats.length - MAX_NAMES;
  return (
    <div class="screen-lobby">
      <Invitation race={race} />
      <div class="screen-column">
        <header>
          <h1>{isMatch(race) ? roundTitle(race) : gettext("Join the race")}</h1>
          <Terms race={race} />
          {race.closes_at !== null && (
            <p class="race-terms">
              {gettext("Closes on %(when)s", { when: formatMoment(race.closes_at) })}
            </p>
          )}
        </header>
        <h2>
          {seats.length
            ? ngettext("%(count)s racer", "%(count)s racers", seats.length)
            : gettext("Waiting for someone to join")}
        </h2>
        <ul class="screen-names" style={columnsFor(seats.length, { most: 4, rows: 7 }).style}>
          {seats.slice(0, MAX_NAMES).map((seat) => (
            <li key={seat.seat}>
              <RacerName {...seat} />
              {seat.learning ? (
                <Icon name="book" />
              ) : (
                (seat.ready || seat.started) && <Icon name="check" />
              )}
            </li>
          ))}
        </ul>
        {unshown > 0 && <p class="muted">{andMoreText(unshown)}</p>}
        <UnreachableNotice />
        <Controls>
          <Start client={client} />
          <FullScreenButton />
        </Controls>
      </div>
    </div>
  );
}
