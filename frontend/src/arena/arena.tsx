import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { OutOfClub } from "../race/club-link";
import { type RaceState, yourStanding } from "../race/state";
import { racerName } from "../race/text";
import { LinkButton } from "../ui/buttons";
import { ConnectionBanner } from "../ui/connection-banner";
import { useTimeout } from "../ui/hooks";
import { useSubscription } from "../ui/subscription";
import type { ArenaProps } from "./client";
import { Duel } from "./duel";
import { endedEmpty } from "./endings";
import { Hall } from "./hall";
import { useRace } from "./use-race";
import type { LastDuel } from "./your-turn";
import "../race/room.css";
import "./arena.css";

/** The table stays this long after its duel, so that its end can be seen. */
const LINGER_MS = 1300;
/** A duel with no move shows that its player has gone only if it lasted this long. */
const ASLEEP_AFTER_MS = 30_000;

function lastDuelOf(state: RaceState, now: number): LastDuel | null {
  const rival = state.seats.find(({ seat }) => seat !== state.you.seat);
  const own = yourStanding(state);
  const long = now - (state.race.starts_at ?? now) > ASLEEP_AFTER_MS;
  return rival ? { rival: racerName(rival), slept: long && own?.seq === 0 } : null;
}

/** Calls a player back who waits for the start in another tab. */
function useCallInTitle(due: boolean): void {
  useEffect(() => {
    if (!(due && document.hidden)) return;
    const { title } = document;
    const restore = () => {
      document.title = title;
    };
    document.title = `${gettext("It has started!")} ${title}`;
    document.addEventListener("visibilitychange", restore, { once: true });
  }, [due]);
}

function Gone() {
  return (
    <div class="empty" role="alert">
      <h1>{gettext("This arena is over")}</h1>
      <p>{gettext("Nobody came.")}</p>
      <LinkButton variant="primary" href="/arenas/">
        {gettext("Find another arena")}
      </LinkButton>
    </div>
  );
}

export function ArenaRoom({ client }: ArenaProps) {
  useSubscription(client);
  const { arena, you } = client;
  const [shown, show] = useState(you.race);
  const [last, setLast] = useState<LastDuel | null>(null);
  const race = useRace(client, shown);
  function moveOn(): void {
    const ended = race && lastDuelOf(race.state, client.now());
    if (ended?.slept && !client.you.race) client.send({ type: "pause", paused: true });
    setLast(ended);
    show(client.you.race);
  }
  const wait = shown && !you.race ? LINGER_MS : 0;
  useTimeout(moveOn, shown === you.race ? null : wait, [shown, you.race]);
  useCallInTitle(arena.phase === "running" && you.standing !== null);
  if (client.connection === "refused") {
    return client.page.club && !endedEmpty(arena, client.now()) ? <OutOfClub /> : <Gone />;
  }
  const stage = race ? "duel" : "hall";
  return (
    <div key={stage} class="race-room arena" data-stage={stage} data-phase={arena.phase}>
      {!race && <ConnectionBanner status={client.connection} />}
      {race ? (
        <Duel key={shown} client={client} race={race} />
      ) : (
        <Hall client={client} last={last} />
      )}
    </div>
  );
}
