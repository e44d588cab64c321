/** When anyone asks for a rematch, the whole room follows, unless a player chooses to stay. */

import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { openSocket } from "../net/socket";
import type { RaceReply, RaceRequest } from "../protocol.generated";
import { Button, LinkButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { endsMatch } from "./finishers";
import { PostButton } from "./post-button";
import { yourSeat } from "./state";

const FOLLOW_AFTER_MS = 4000;

/** Leaves the rematch, which has already seated this racer and could start without them. */
function giveUpSeat(code: string): void {
  const socket = openSocket<RaceRequest, RaceReply>(`/ws/races/${code}/`, {
    onMessage(message) {
      if (message.type === "you" && message.seat !== null) socket.send({ type: "leave" });
      else if (message.type === "you" || message.type === "error") socket.close();
    },
  });
}

function Following({ client, code }: RoomProps & { code: string }) {
  const [leavesAt, setLeavesAt] = useState<number | null>(() => client.now() + FOLLOW_AFTER_MS);
  const seconds = useSecondsUntil(client, leavesAt);
  useEffect(() => {
    if (leavesAt !== null && seconds === 0) location.assign(`/matches/${code}/`);
  }, [seconds]);
  function stay(): void {
    setLeavesAt(null);
    giveUpSeat(code);
  }
  if (leavesAt === null) return null;
  return (
    <p class="notice success row spread results-following" role="status">
      {gettext("Rematch! The room moves on in %(seconds)s s.", { seconds })}
      <Button variant="small" onClick={stay}>
        {gettext("Stay here")}
      </Button>
    </p>
  );
}

/** Shown only for a rematch that opens while this page is open. */
export function RematchNotice({ client }: RoomProps) {
  const code = client.state.race.rematch;
  if (code === null || code === client.firstRace.rematch) return null;
  return <Following key={code} client={client} code={code} />;
}

export function RematchButton({ client }: RoomProps) {
  const { race, seats, you } = client.state;
  if (you.kicked || (you.seat === null && !you.host && race.rematch === null)) {
    return (
      <LinkButton variant="primary large" href="/races/">
        {gettext("Find another race")}
      </LinkButton>
    );
  }
  const { next_races } = client.page;
  const yours = yourSeat(client.state);
  if (next_races && yours) {
    const { label, action } = yours.won ? next_races.after_win : next_races.otherwise;
    return (
      <PostButton client={client} action={action} variant="primary large">
        <Icon name={yours.won ? "flag" : "restart"} />
        {label}
      </PostButton>
    );
  }
  const ghost = seats.find((seat) => seat.ghost && seat.player.kind !== "bot");
  const action = ghost?.game ? `/games/${ghost.game}/race/` : client.address("rematch/");
  const again = endsMatch(race) ? gettext("Play again") : gettext("Rematch");
  const text = race.rematch ? gettext("Join the rematch") : again;
  return (
    <PostButton client={client} action={action} variant="primary large">
      <Icon name="restart" />
      {ghost ? gettext("Race this ghost again") : text}
    </PostButton>
  );
}
