/** The pages of an open any-time race, before the player's attempt and after it. */

import { useEffect, useState } from "preact/hooks";
import { gettext, pgettext } from "../i18n";
import { LessonWhileWaiting } from "../lesson/offer";
import { restWhileHidden } from "../net/socket";
import { NoticeOffer } from "../notices/offer";
import type { SeatInfo } from "../protocol.generated";
import { Button, LinkButton } from "../ui/buttons";
import { formatMoment } from "../ui/format";
import { Icon } from "../ui/icon";
import { Banner } from "./banner";
import { BotButtons } from "./bots";
import { ChatSection } from "./chat";
import type { RoomProps } from "./client";
import { useHasPassed } from "./clock";
import { ClubLink } from "./club-link";
import { Invitation } from "./invitation";
import { Join } from "./joining";
import { LateWinNotice } from "./late-win";
import { RoomLessonOffer, useLessonInRoom } from "./learning";
import { LeaveButton } from "./lobby-actions";
import { CloseButton, MoreOptions } from "./more-options";
import { PlaceReason } from "./place-reasons";
import { relevance } from "./placing";
import { Seat, SeatMenu } from "./seats";
import { ReplayLink, Standings } from "./standings";
import { type Racer, racersOf } from "./state";
import { ordinal } from "./text";
import "./lobby.css";

/** `open` is false once no attempt may start, while the last ones finish. */
type Props = RoomProps & { open: boolean };

const SHORT_LIST = 8;

/** A tab that is left open behind others must not count as looking at the race. */
function useRestWhileHidden({ client }: RoomProps): void {
  const { code } = client.state.race;
  useEffect(() => restWhileHidden(`/ws/races/${code}/`), [code]);
}

function ShowAll({ onClick }: { onClick(): void }) {
  return (
    <Button variant="quiet small" onClick={onClick}>
      {gettext("Show everyone")}
    </Button>
  );
}

function Closing({ client, open }: Props) {
  const when = formatMoment(client.state.race.closes_at ?? 0);
  return (
    <p class="race-closing">
      <Icon name="clock" />{" "}
      {open
        ? gettext("Closes on %(when)s", { when })
        : gettext("Closed. The results come when the last game ends.")}
    </p>
  );
}

function Group({ client, title, seats }: RoomProps & { title: string; seats: SeatInfo[] }) {
  const [whole, setWhole] = useState(false);
  if (seats.length === 0) return null;
  // The player's own name goes first, since the list can hold 200.
  const yours = ({ seat }: SeatInfo) => Number(seat === client.state.you.seat);
  return (
    <>
      <h2 class="lobby-count">
        {title} <span class="muted">{seats.length}</span>
      </h2>
      <ul class="lobby-seats">
        {[...seats]
          .sort((a, b) => yours(b) - yours(a))
          .slice(0, whole ? undefined : SHORT_LIST)
          .map((seat) => (
            <Seat key={seat.seat} client={client} seat={seat} />
          ))}
      </ul>
      {!whole && seats.length > SHORT_LIST && <ShowAll onClick={() => setWhole(true)} />}
    </>
  );
}

function NotStarted({ client }: RoomProps) {
  const seats = client.state.seats.filter(({ started }) => !started);
  return <Group client={client} title={gettext("Yet to play")} seats={seats} />;
}

function Extras({ client, open }: Props) {
  const { race, seats, you } = client.state;
  const text = gettext("Games under way can finish. Anyone who has not started gets no place.");
  return (
    <MoreOptions client={client}>
      {you.host && open && seats.length < race.capacity && <BotButtons client={client} />}
      {you.host && open && (
        <div class="row">
          <CloseButton client={client} label={gettext("Close the race now")} text={text} />
        </div>
      )}
    </MoreOptions>
  );
}

function Start({ client }: RoomProps) {
  // A club member gets a seat on starting, so has no need to join.
  if (client.state.you.seat === null && !client.page.club) return <Join client={client} />;
  return (
    <>
      <Button
        variant="primary large"
        icon="flag"
        onClick={({ detail: clicks }) => clicks > 1 || client.send({ type: "start" })}
      >
        {gettext("Start my attempt")}
      </Button>
      <p class="lobby-waiting small">
        {gettext("The clock cannot be paused. Earlier games are replayed beside yours.")}
      </p>
    </>
  );
}

export function BeforeAttempt({ client }: RoomProps) {
  useRestWhileHidden({ client });
  const { race, seats, you } = client.state;
  const open = !useHasPassed(client, race.closes_at);
  // A club's race is joined, left and shared through the club's page.
  const member = (you.seat !== null || you.host) && !client.page.club;
  const title = client.page.club ? gettext("The club’s deal") : gettext("Race when you like");
  const [learning, setLearning] = useLessonInRoom(client);
  if (learning) return <LessonWhileWaiting onClose={() => setLearning(false)} />;
  return (
    <div class="race-page">
      <Banner client={client} title={title}>
        <Closing client={client} open={open} />
      </Banner>
      <div class="race-columns anytime-columns">
        <section class="panel stack">
          {open && <Start client={client} />}
          {open && <RoomLessonOffer client={client} onAccept={() => setLearning(true)} />}
          <Group
            client={client}
            title={gettext("Already played")}
            seats={seats.filter(({ started }) => started)}
          />
          <NotStarted client={client} />
          {member && <LeaveButton client={client} />}
        </section>
        {member && open && <Invitation client={client} />}
        <Extras client={client} open={open} />
      </div>
    </div>
  );
}

function headline(you: Racer, racers: Racer[]): string {
  if (racers.length === 1) return gettext("You are the first to play");
  return gettext("You are %(place)s so far", { place: ordinal(you.place) });
}

export function AfterAttempt({ client }: RoomProps) {
  useRestWhileHidden({ client });
  const racers = racersOf(client.state);
  const you = racers.find(({ yours }) => yours);
  const open = !useHasPassed(client, client.state.race.closes_at);
  const [whole, setWhole] = useState(false);
  const own = racers.findIndex(({ yours }) => yours);
  const abridged = !whole && racers.some((_, index) => relevance(index, own) === "far");
  const tools = (racer: Racer) => (
    <>
      <SeatMenu client={client} seat={racer} />
      {racer.game && <ReplayLink racer={racer} />}
    </>
  );
  return (
    <div class="race-page">
      <div class="race-head">
        <ClubLink client={client} />
        <h1>{you && headline(you, racers)}</h1>
        <PlaceReason state={client.state} />
        <Closing client={client} open={open} />
      </div>
      <LateWinNotice client={client} />
      <div class="race-columns anytime-columns">
        <section class="panel stack anytime-standings">
          {racers.length > 1 && (
            <LinkButton variant="primary large" icon="play" href={client.address("replay/")}>
              {gettext("Watch the replay")}
            </LinkButton>
          )}
          <h2 class="lobby-count">{pgettext("race", "Standings")}</h2>
          <Standings racers={racers} tools={tools} brief={abridged} />
          {abridged && <ShowAll onClick={() => setWhole(true)} />}
          <NotStarted client={client} />
          {client.page.club ? (
            <NoticeOffer topics={["results"]} label={gettext("Tell me the results")} />
          ) : (
            <NoticeOffer
              topics={["turns", "results"]}
              label={gettext("Tell me when they have played")}
            />
          )}
        </section>
        <div class="stack">
          {open && !client.page.club && <Invitation client={client} />}
          <ChatSection client={client} />
        </div>
        <Extras client={client} open={open} />
      </div>
    </div>
  );
}
