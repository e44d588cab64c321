import { useEffect, useRef, useState } from "preact/hooks";
import { gettext, pgettext } from "../../i18n";
import type { RoomProps } from "../../race/client";
import { useSecondsUntil } from "../../race/clock";
import { Countdown } from "../../race/countdown";
import { isMatch } from "../../race/finishers";
import { LiveBoard } from "../../race/live-board";
import { LiveChart } from "../../race/live-chart";
import { markColour, RacerName } from "../../race/mark";
import { HIDDEN_CARDS } from "../../race/milestones";
import { roundTitle } from "../../race/podium";
import { useSlidingRows } from "../../race/sliding-rows";
import { Figures } from "../../race/standings";
import { type Racer, racersOf } from "../../race/state";
import { delayReason } from "../../race/terms";
import { outcomeText, runsText, turnedText } from "../../race/text";
import { formatClock } from "../../ui/format";
import { Icon } from "../../ui/icon";
import { BriefInvitation } from "./invitation";
import { columnsFor } from "./list-columns";

const MAX_BOARDS = 6;
/** A longer running order needs two columns, which leaves room for fewer boards. */
const MAX_ROWS = 14;
const BOARDS_IN_LARGE_FIELD = 4;
const CUT_EVERY_MS = 4000;
const HURRY_SECONDS = 30;

/** The seats of the leading racers still playing, updated slowly enough for viewers to follow. */
function useFeatured(racers: Racer[]): number[] {
  const done = ({ standing }: Racer) => +!["waiting", "playing"].includes(standing.status);
  const leading = useRef<number[]>([]);
  leading.current = [...racers]
    .sort((a, b) => done(a) - done(b))
    .slice(0, racers.length > MAX_ROWS ? BOARDS_IN_LARGE_FIELD : MAX_BOARDS)
    .map(({ seat }) => seat)
    .sort((a, b) => a - b);
  const [featured, feature] = useState(leading.current);
  useEffect(() => {
    // A racer who stays featured keeps the same slot.
    const cut = (shown: number[]) => {
      const coming = leading.current.filter((seat) => !shown.includes(seat));
      return shown.map((seat) => (leading.current.includes(seat) ? seat : (coming.pop() ?? seat)));
    };
    const timer = setInterval(() => feature(cut), CUT_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return featured;
}

function Clock({ client }: RoomProps) {
  const { deadline, time_limit_ms } = client.state.race;
  const seconds = useSecondsUntil(client, deadline);
  return (
    <p class="screen-clock" role="timer" data-hurry={seconds <= HURRY_SECONDS}>
      <Icon name="clock" /> {formatClock(Math.min(seconds * 1000, time_limit_ms))}
    </p>
  );
}

function situation(racer: Racer) {
  const [runs, turned] = racer.standing.best;
  return outcomeText(racer.standing) || (runs ? <Figures racer={racer} /> : turnedText(turned));
}

function LiveStandings({ racers, goal }: { racers: Racer[]; goal: number }) {
  const list = useSlidingRows(racers.map(({ seat }) => seat).join());
  const { style } = columnsFor(racers.length, { most: 2, rows: MAX_ROWS });
  return (
    <ol ref={list} class="screen-order" aria-label={pgettext("race", "Standings")} style={style}>
      {racers.map((racer) => {
        const [runs, turned] = racer.standing.best;
        // Cards turned fill most of the way to the next run, so that a longer bar is always ahead.
        const share = Math.min((runs + (0.9 * turned) / HIDDEN_CARDS) / goal, 1);
        return (
          <li
            key={racer.seat}
            style={{ "--tint": markColour(racer.mark), "--share": share, "--seat": racer.seat }}
          >
            <span class="screen-place">{racer.place}</span>
            <RacerName {...racer} />
            {racer.standing.status === "won" && <Icon name="flag" />}
            {racers.length <= MAX_BOARDS && <span class="muted">{situation(racer)}</span>}
          </li>
        );
      })}
    </ol>
  );
}

export function ScreenRace({ client }: RoomProps) {
  const { race, boards } = client.state;
  const racers = racersOf(client.state);
  const featured = useFeatured(racers);
  useEffect(() => client.watch(featured), [featured.join()]);
  const duel = racers.length === 2;
  const delayed = race.delayed;
  const order = <LiveStandings racers={racers} goal={race.goal} />;
  return (
    <div class="screen-race" data-large-field={racers.length > MAX_ROWS} data-duel={duel}>
      <header>
        <h1>
          {isMatch(race) && <span class="muted">{roundTitle(race)} · </span>}
          {gettext("First to %(runs)s", { runs: runsText(race.goal) })}
        </h1>
        <Clock client={client} />
      </header>
      {delayed && racers.length <= MAX_BOARDS ? (
        <div class="screen-progress">
          {order}
          <LiveChart client={client} racers={racers} />
        </div>
      ) : (
        order
      )}
      <div class="screen-boards" data-boards={featured.length}>
        {featured
          .flatMap((seat) => racers.filter((racer) => racer.seat === seat))
          .map((racer) => (
            <figure key={racer.seat} data-seat={racer.seat} data-seq={boards.get(racer.seat)?.seq}>
              <figcaption>
                <RacerName {...racer} />
              </figcaption>
              <LiveBoard racer={racer} board={boards.get(racer.seat)} />
            </figure>
          ))}
      </div>
      <footer>
        <BriefInvitation race={race} />
        <p class="muted screen-rule">
          {delayed
            ? delayReason(racers)
            : gettext("A card shows here once every racer has seen it.")}
        </p>
      </footer>
      <Countdown client={client} />
    </div>
  );
}
