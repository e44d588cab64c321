import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import type { RoomProps } from "../race/client";
import { LiveBoard } from "../race/live-board";
import { RacerName } from "../race/mark";
import { Figures } from "../race/standings";
import { racersOf } from "../race/state";
import { outcomeText } from "../race/text";
import { useTimeout } from "../ui/hooks";
import { Loading } from "../ui/spinner";
import type { ArenaProps } from "./client";
import { msUntilNextDuel } from "./endings";
import { useRace } from "./use-race";
import "../race/live-race.css";
import "../race/spectator-view.css";

function Tables({ client }: RoomProps) {
  const racers = racersOf(client.state).sort((a, b) => a.seat - b.seat);
  const seats = racers.map(({ seat }) => seat);
  useEffect(() => client.watch(seats), [seats.join()]);
  return (
    <div class="arena-tables">
      {racers.map((racer) => (
        <div key={racer.seat} class="spectator-seat" data-leading={racer.place === 1}>
          <p class="arena-rival">
            <RacerName {...racer} />
            <span class="muted">{outcomeText(racer.standing) || <Figures racer={racer} />}</span>
          </p>
          <LiveBoard racer={racer} board={client.state.boards.get(racer.seat)} />
        </div>
      ))}
    </div>
  );
}

/** The `chosen` duel, or else the leaders'. It stays on one duel until that has ended. */
export function FeaturedDuel({ client, chosen }: ArenaProps & { chosen?: string | null }) {
  const { featured } = client.arena;
  const [code, setCode] = useState(featured);
  const race = useRace(client, code);
  const finished = race?.state.race.phase === "finished";
  useEffect(() => void (chosen && setCode(chosen)), [chosen]);
  const wait = msUntilNextDuel(code, finished, featured);
  useTimeout(() => setCode(client.arena.featured), wait, [code, wait]);
  if (!code) return null;
  return (
    <section class="arena-featured" data-race={code}>
      <h2>{code === chosen ? gettext("The duel you chose") : gettext("The leaders’ duel")}</h2>
      {race ? <Tables key={code} client={race} /> : <Loading />}
    </section>
  );
}
