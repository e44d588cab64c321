/** Who stands on the podium: of the race or, once it is over, of its match. */
import type { MatchRow, PlayerInfo, RaceInfo, Standing } from "../protocol.generated";
import { hasSetRounds, type Racer, type RaceState, racersOf } from "./state";

const STEPS = 3;

export interface Finisher {
  place: number;
  player: PlayerInfo;
  mark: number;
  points: number;
  yours: boolean;
  ghost?: boolean;
  voided?: boolean;
  /** In a race. A match has only points. */
  standing?: Standing;
}

/** Every race is a round of something, but one alone is not worth a table. */
export function isMatch({ match }: RaceInfo): boolean {
  return match !== null && (match.rounds ?? match.round) > 1;
}

export function endsMatch(race: RaceInfo): boolean {
  return race.final && isMatch(race);
}

/** An open series has no such promise: its next race is a rematch, which anyone may ask for. */
export function awaitsRound(race: RaceInfo): boolean {
  return !race.final && hasSetRounds(race);
}

/** Leader first. */
export function finishersOf(state: RaceState): Finisher[] {
  if (!endsMatch(state.race)) {
    return racersOf(state).map((racer) => ({ ...racer, points: racer.points ?? 0 }));
  }
  return state.table.map((row) => ({ ...row, yours: row.mark === state.you.mark }));
}

/** Equals share a step. No points means no play, and no step however few came. */
export function podiumOf(finishers: Finisher[]): { place: number; sharing: Finisher[] }[] {
  const honoured = finishers.filter(({ place, points }) => place <= STEPS && points > 0);
  return [...new Set(honoured.map(({ place }) => place))].map((place) => ({
    place,
    sharing: honoured.filter((one) => one.place === place),
  }));
}

/** Whether the clock ended the race before this racer's place was settled by a finish. */
export function timeRanOut(race: RaceInfo, racer: Racer, racers: Racer[]): boolean {
  if (racer.standing.status === "won") return false;
  const people = race.shared_start ? racers.filter(({ ghost }) => !ghost) : [racer];
  const cut = people.filter(({ standing }) => standing.status === "timed_out");
  // A race ends without a racer who never came, whatever time is left.
  return cut.length === people.length || cut.some(({ standing }) => standing.moves > 0);
}

/** The neighbours in a match's table whom a tie-break parts: on the podium, or one of them you. */
export function tiesToExplain(rows: MatchRow[], yourMark: number | null): [MatchRow, MatchRow][] {
  return rows.flatMap((behind, index): [MatchRow, MatchRow][] => {
    const ahead = rows[index - 1];
    if (!ahead || !behind.behind_on) return [];
    const yours = ahead.mark === yourMark || behind.mark === yourMark;
    return yours || ahead.place <= STEPS ? [[ahead, behind]] : [];
  });
}
