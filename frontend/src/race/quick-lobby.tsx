import { useState } from "preact/hooks";
import { gettext, interpolate } from "../i18n";
import { isDown } from "../net/socket";
import { QuickBots } from "./bots";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { PostButton } from "./post-button";
import { Waiting } from "./waiting";

const QUEUE = "/races/quick/";
const OFFER_AFTER_MS = 8000;

/** While a rival is here, and someone who was playing solo has yet to say yes. */
function AwaitedAnswer({ client, seconds }: RoomProps & { seconds: number }) {
  const { race, seats, you } = client.state;
  if (seats.some((one) => one.seat === you.seat && one.playing_solo)) {
    const fields = { suits: race.suits };
    return (
      <PostButton client={client} action={QUEUE} fields={fields} variant="primary large block">
        {gettext("A rival is here: race (%(seconds)s s)", { seconds })}
      </PostButton>
    );
  }
  const asking = gettext("Your rival is playing solo, and has %(seconds)s s to answer");
  return <Waiting text={interpolate(asking, { seconds })} />;
}

function BotOffer({ client }: RoomProps) {
  const [offerAt] = useState(() => client.now() + OFFER_AFTER_MS);
  if (useSecondsUntil(client, offerAt) > 0) return null;
  const action = client.address("instead/");
  return (
    <div class="stack lobby-offer" role="status">
      <QuickBots client={client} />
      {client.page.ghost_on_offer && (
        <PostButton client={client} action={action} fields={{ choice: "ghost" }}>
          {gettext("Race a player’s ghost")}
        </PostButton>
      )}
    </div>
  );
}

export function QuickActions({ client }: RoomProps) {
  const { gathers_until, suits } = client.state.race;
  const seconds = useSecondsUntil(client, gathers_until);
  // With no connection, the player is not in the queue. The banner says so.
  if (isDown(client.connection)) return null;
  if (gathers_until === null) {
    return (
      <>
        <Waiting text={gettext("Looking for rivals")} />
        <PostButton
          client={client}
          action={QUEUE}
          fields={{ suits, meanwhile: "on" }}
          variant="primary block"
        >
          {gettext("Play solo while you wait")}
        </PostButton>
        <BotOffer client={client} />
      </>
    );
  }
  if (client.state.seats.some((seat) => seat.playing_solo)) {
    return <AwaitedAnswer client={client} seconds={seconds} />;
  }
  const soon = gettext("Others can join for %(seconds)s s more", { seconds });
  return <Waiting text={seconds ? soon : gettext("Starting as soon as everyone is here")} />;
}
