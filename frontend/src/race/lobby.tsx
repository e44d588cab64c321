/** A live race before its start. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "../i18n";
import { LessonWhileWaiting } from "../lesson/offer";
import type { SeatInfo } from "../protocol.generated";
import { Button, LinkButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { Banner } from "./banner";
import { BotButtons } from "./bots";
import { ChatSection } from "./chat";
import type { RoomProps } from "./client";
import { Invitation } from "./invitation";
import { RoomLessonOffer, useLessonInRoom } from "./learning";
import { LeaveButton, LobbyActions } from "./lobby-actions";
import { CloseButton, MoreOptions } from "./more-options";
import { Seat } from "./seats";
import { hasFixedRounds, type RaceState } from "./state";
import { roundText } from "./text";
import { UnratedNotice } from "./unrated-notice";
import "./lobby.css";

function title({ race, you }: RaceState): string {
  const member = you.seat !== null || you.host;
  if (race.quick) return gettext("Quick race");
  if (hasFixedRounds(race) && member) return roundText(race);
  return you.host ? gettext("Your race") : gettext("Same cards. Who wins?");
}

function Readiness({ present, ready, ghost, learning }: SeatInfo) {
  if (!present) return <span class="muted">{gettext("Away")}</span>;
  if (!ready || ghost || learning) return null;
  return (
    <span class="lobby-ready">
      <Icon name="check" /> {gettext("Ready")}
    </span>
  );
}

/** After the first round, seats are listed in the order of the match's standings. */
function Seats({ client }: RoomProps) {
  const { race, seats, table } = client.state;
  const rows = new Map(table.map((row) => [row.mark, row]));
  const placeOf = ({ mark }: SeatInfo) => rows.get(mark)?.place ?? table.length + 1;
  function score({ mark }: SeatInfo) {
    const { wins = 0, points = 0 } = rows.get(mark) ?? {};
    if (!hasFixedRounds(race)) return wins > 0 && ngettext("%(count)s win", "%(count)s wins", wins);
    return table.length > 0 && ngettext("%(count)s pt", "%(count)s pts", points);
  }
  const ordered = hasFixedRounds(race) ? [...seats].sort((a, b) => placeOf(a) - placeOf(b)) : seats;
  return (
    <ul class="lobby-seats">
      {ordered.map((seat) => (
        <Seat key={seat.seat} client={client} seat={seat}>
          <Readiness {...seat} />
          {score(seat) && <strong>{score(seat)}</strong>}
        </Seat>
      ))}
    </ul>
  );
}

function HostControls({ client }: RoomProps) {
  const { race, you } = client.state;
  const seated = you.seat !== null;
  const ending =
    race.match?.round === 1
      ? gettext("The room closes for everyone.")
      : gettext("This round is not played, and the points so far are final.");
  return (
    <div class="row">
      <Button
        variant="small"
        onClick={() => client.send({ type: seated ? "stand_aside" : "join" })}
      >
        {seated ? gettext("Host without playing") : gettext("Take a seat")}
      </Button>
      {hasFixedRounds(race) && (
        <CloseButton client={client} label={gettext("End the match")} text={ending} />
      )}
    </div>
  );
}

export function Lobby({ client }: RoomProps) {
  const [botComing, setBotComing] = useState(false);
  const [learning, setLearning] = useLessonInRoom(client);
  const { race, seats, you, viewers: count } = client.state;
  const member = you.seat !== null || you.host;
  const alone = seats.every(({ seat, ghost }) => ghost || seat === you.seat);
  const bots = you.host && !race.rated && seats.length < race.capacity && (
    <BotButtons client={client} onBusy={setBotComing} />
  );
  if (learning) return <LessonWhileWaiting onClose={() => setLearning(false)} />;
  return (
    <div class="race-page">
      <Banner client={client} title={title(client.state)} />
      <div class="race-columns">
        <section class="panel stack lobby-racers">
          <LobbyActions client={client} botComing={botComing} />
          <RoomLessonOffer client={client} onAccept={() => setLearning(true)} />
          <div class="row spread">
            <h2 class="lobby-count">
              {gettext("Racers")} <span class="muted">{`${seats.length}/${race.capacity}`}</span>
            </h2>
            {count > 0 && (
              <span class="muted small">
                {ngettext("%(count)s spectator", "%(count)s spectators", count)}
              </span>
            )}
          </div>
          <Seats client={client} />
          {alone && bots}
          <UnratedNotice client={client} />
          {member && <LeaveButton client={client} />}
        </section>
        {member && (
          <Invitation client={client}>
            {!race.quick && (
              <LinkButton
                variant="small"
                href={client.address("tv/")}
                target="_blank"
                rel="noopener"
              >
                {gettext("Show it on a big screen")}
              </LinkButton>
            )}
          </Invitation>
        )}
        <ChatSection client={client} />
        <MoreOptions client={client}>
          {!alone && bots}
          {you.host && !race.quick && <HostControls client={client} />}
        </MoreOptions>
      </div>
    </div>
  );
}
