/** Finds the events in a race that deserve a brief notice. */
import { relevance } from "./placing";
import { type Racer, type RaceState, racersOf } from "./state";

export interface RaceEvent {
  kind: "won" | "run" | "stopped" | "forfeited" | "lead" | "passed" | "passing";
  racer: Racer;
}

/** Overtaking counts only after this many cards turned: early places change with every move. */
const CARDS_FOR_A_LEAD = 3;

function progressEvents(racer: Racer, before: RaceState): RaceEvent[] {
  const was = before.standings.get(racer.seat);
  const { status, best } = racer.standing;
  if (!was || racer.yours) return [];
  const ended = status === "won" || status === "stopped" || status === "forfeited";
  if (ended && status !== was.status) return [{ kind: status, racer }];
  return best[0] > was.best[0] ? [{ kind: "run", racer }] : [];
}

/** A new leader, then a rival who has passed you, then one whom you have passed. */
function overtakings(racers: Racer[], { order }: RaceState): RaceEvent[] {
  const passed = (ahead?: Racer, behind?: Racer) => {
    if (!ahead || !behind || ahead.place >= behind.place) return false;
    const was = order.indexOf(behind.seat);
    return (
      was >= 0 && was < order.indexOf(ahead.seat) && ahead.standing.best[1] >= CARDS_FOR_A_LEAD
    );
  };
  const you = racers.find(({ yours }) => yours);
  const formerLeader = racers.find(({ seat }) => seat === order[0]);
  const events = (kind: RaceEvent["kind"], happened: (racer: Racer) => boolean) =>
    racers.filter(happened).map((racer) => ({ kind, racer }));
  return [
    ...events("lead", (racer) => racer === racers[0] && passed(racer, formerLeader)),
    ...events("passed", (rival) => passed(rival, you)),
    ...events("passing", (rival) => passed(you, rival)),
  ];
}

/** The most important event between two states. The player's own runs and finish are left out. */
export function eventBetween(before: RaceState, after: RaceState): RaceEvent | null {
  if (before.race.phase !== "racing" || before.standings === after.standings) return null;
  const racers = racersOf(after);
  const own = racers.findIndex(({ yours }) => yours);
  const progress = racers
    .filter((_, index) => relevance(index, own) !== "far")
    .flatMap((racer) => progressEvents(racer, before));
  return (
    progress.find(({ kind }) => kind === "won") ??
    progress[0] ??
    overtakings(racers, before)[0] ??
    null
  );
}
