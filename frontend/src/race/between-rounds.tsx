/** The host's controls between rounds, for both the room and the big screen. */

import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { withNames } from "../ui/with-names";
import type { RoomProps } from "./client";
import { useHasPassed } from "./clock";
import { nameOf } from "./mark";
import { CloseButton } from "./more-options";
import { askForNextRound } from "./next-round";

export function EndMatchButton({ client }: RoomProps) {
  const text = gettext("The standings will be final as they are.");
  return (
    <CloseButton
      client={client}
      label={gettext("End the match")}
      text={text}
      variant="quiet small"
    />
  );
}

export function NextRound({ client }: RoomProps) {
  const { race, seats, you, host_present, host_awaited_until } = client.state;
  const hostHasGone = useHasPassed(client, host_awaited_until) && !host_present;
  if (you.host || (hostHasGone && you.seat !== null)) {
    return (
      <>
        <Button variant="primary large" icon="flag" onClick={() => askForNextRound(client)}>
          {gettext("Next round")}
        </Button>
        {you.host && <EndMatchButton client={client} />}
      </>
    );
  }
  const host = seats.find(({ seat }) => seat === race.host);
  return (
    <p class="next-waiting" role="status">
      {host
        ? withNames(gettext("Waiting for %(name)s to start the next round"), {
            name: nameOf(host.player),
          })
        : gettext("Waiting for the host to start the next round")}
    </p>
  );
}
