/** How a page keeps up with its match, and when a round starts by itself. */
import { hasSetRounds, type RaceState } from "./state";

/**
 * Whether the match has left this page's round behind. A round that was already followed when the
 * page was `opened` is one that the server chose to show, so leaving it would go round in a circle.
 */
export function isLeftBehind(opened: RaceState["race"], { race, you }: RaceState): boolean {
  if (race.phase === "expired") return (race.match?.round ?? 1) > 1;
  const followed = race.rematch !== null && race.rematch !== opened.rematch;
  return followed && (you.waiting || (hasSetRounds(race) && !race.final));
}

/** Whether a visitor could have a seat in a round to come. */
export function mayJoinNext({ race, seats, latecomers, you }: RaceState): boolean {
  if (you.seat !== null || you.host || you.kicked || !race.takes_latecomers) return false;
  return you.waiting || seats.length + latecomers.length < race.capacity;
}

/** Whether the race is over, and everyone who could open another round has left. */
export function isDeserted({ race, seats, hostPresent }: RaceState): boolean {
  const attended = hostPresent || seats.some(({ present, ghost }) => present && !ghost);
  return race.phase === "finished" && race.rematch === null && !attended;
}

/** An open series promises no next race, so a visitor is offered one while racers are still there. */
export function joinsSeries(state: RaceState): boolean {
  const { race, you } = state;
  return mayJoinNext(state) && (you.waiting || (race.rematch === null && !isDeserted(state)));
}

/** The marks of those who can be expected in the next round. Bots count as present. */
export function companyOf({ seats }: RaceState): number[] {
  return seats.filter(({ present }) => present).map(({ mark }) => mark);
}

/** Whether the last round's `company` has followed, and every latecomer too. */
export function hasGathered(company: number[], { seats, table }: RaceState): boolean {
  const known = new Set(table.map(({ mark }) => mark));
  const newcomers = seats.map(({ mark }) => mark).filter((mark) => !known.has(mark));
  const here = new Set(seats.filter(({ present }) => present).map(({ mark }) => mark));
  return [...company, ...newcomers].every((mark) => here.has(mark));
}
