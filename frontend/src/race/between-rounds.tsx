/** The host's controls between rounds, for both the room and the big screen. */
import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { confirmDialog } from "../ui/dialog";
import { naming } from "../ui/naming";
import type { RoomProps } from "./client";
import { useHasPassed } from "./clock";
import { nameOf } from "./mark";
import { askForNextRound } from "./next-round";

export function EndMatchButton({ client }: RoomProps) {
  async function end(): Promise<void> {
    const action = gettext("End the match");
    const text = gettext("The table as it stands will be final.");
    if (await confirmDialog({ title: action, text, action, danger: true })) {
      client.send({ type: "close" });
    }
  }
  return (
    <Button look="quiet small" onClick={end}>
      {gettext("End the match")}
    </Button>
  );
}

export function NextRound({ client }: RoomProps) {
  const { race, seats, you, hostPresent, hostAwaitedUntil } = client.state;
  const hostHasGone = useHasPassed(client, hostAwaitedUntil) && !hostPresent;
  if (you.host || (hostHasGone && you.seat !== null)) {
    return (
      <>
        <Button look="primary large" icon="flag" onClick={() => askForNextRound(client)}>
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
        ? naming(gettext("Waiting for %(name)s to start the next round"), {
            name: nameOf(host.player),
          })
        : gettext("Waiting for the host to start the next round")}
    </p>
  );
}
