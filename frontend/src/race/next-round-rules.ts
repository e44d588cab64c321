/** A match's next round: whether to go there, who may join, and whom to wait for. */
import { hasFixedRounds, type RaceState } from "./state";

/**
 * Whether the page should move to the match's current round. If the next round already existed when
 * the page was `opened`, the server chose to show this one, and leaving would loop.
 */
export function isLeftBehind(opened: RaceState["race"], { race, you }: RaceState): boolean {
  if (race.phase === "expired") return (race.match?.round ?? 1) > 1;
  const followed = race.rematch !== null && race.rematch !== opened.rematch;
  return followed && (you.waiting || (hasFixedRounds(race) && !race.final));
}

/** Whether a visitor could have a seat in a round to come. */
export function mayJoinNext({ race, seats, latecomers, you }: RaceState): boolean {
  if (you.seat !== null || you.host || you.kicked || !race.takes_latecomers) return false;
  return you.waiting || seats.length + latecomers.length < race.capacity;
}

/** Whether the race is over, and everyone who could open another round has left. */
export function isDeserted({ race, seats, host_present }: RaceState): boolean {
  const attended = host_present || seats.some(({ present, ghost }) => present && !ghost);
  return race.phase === "finished" && race.rematch === null && !attended;
}

/** Whether to offer a visitor a seat in a possible rematch, which needs racers to be present. */
export function offersRematchSeat(state: RaceState): boolean {
  const { race, you } = state;
  return mayJoinNext(state) && (you.waiting || (race.rematch === null && !isDeserted(state)));
}

/** The marks of the racers expected in the next round. Bots count as present. */
export function expectedRacers({ seats }: RaceState): number[] {
  return seats.filter(({ present }) => present).map(({ mark }) => mark);
}

/** Whether the `expected` racers and all latecomers are present. */
export function haveArrived(expected: number[], { seats, table }: RaceState): boolean {
  const known = new Set(table.map(({ mark }) => mark));
  const newcomers = seats.map(({ mark }) => mark).filter((mark) => !known.has(mark));
  const here = new Set(seats.filter(({ present }) => present).map(({ mark }) => mark));
  return [...expected, ...newcomers].every((mark) => here.has(mark));
}
