/** A quick race's lobby, for those who play solo while they wait and for their rivals. */
import { gettext, interpolate } from "../i18n";
import type { RoomProps } from "./client";
import { PostButton } from "./post-button";

const QUEUE = "/races/quick/";

export function PlayMeanwhile({ client }: RoomProps) {
  const fields = { suits: client.state.race.suits, meanwhile: "on" };
  return (
    <PostButton client={client} action={QUEUE} fields={fields} look="primary block">
      {gettext("Play solo while you wait")}
    </PostButton>
  );
}

/** While a rival is here, and someone who was playing solo has yet to say yes. */
export function AwaitedAnswer({ client, seconds }: RoomProps & { seconds: number }) {
  const { race, seats, you } = client.state;
  if (seats.some((one) => one.seat === you.seat && one.playing_solo)) {
    const fields = { suits: race.suits };
    return (
      <PostButton client={client} action={QUEUE} fields={fields} look="primary large block">
        {interpolate(gettext("A rival is here: race (%(seconds)s s)"), { seconds })}
      </PostButton>
    );
  }
  const asking = gettext("Your rival is playing solo, and has %(seconds)s s to answer");
  return (
    <p class="lobby-waiting" role="status">
      <span class="spinner" /> {interpolate(asking, { seconds })}
    </p>
  );
}
