/** The finishers of a race, or of its match once that is over. */
import type { MatchRow, PlayerInfo, RaceInfo, Standing } from "../protocol.generated";
import { hasFixedRounds, type Racer, type RaceState, racersOf } from "./state";

const STEPS = 3;

export interface Finisher {
  place: number;
  player: PlayerInfo;
  mark: number;
  points: number;
  yours: boolean;
  ghost?: boolean;
  voided?: boolean;
  /** Set for a race. A match's finisher has only points. */
  standing?: Standing;
}

/** Every race belongs to a match, but a match of one round is shown as a plain race. */
export function isMatch({ match }: RaceInfo): boolean {
  return match !== null && (match.rounds ?? match.round) > 1;
}

export function endsMatch(race: RaceInfo): boolean {
  return race.final && isMatch(race);
}

/** Whether another round is due. An open-ended match has only optional rematches. */
export function awaitsRound(race: RaceInfo): boolean {
  return !race.final && hasFixedRounds(race);
}

/** Leader first. */
export function finishersOf(state: RaceState): Finisher[] {
  if (!endsMatch(state.race)) {
    return racersOf(state).map((racer) => ({ ...racer, points: racer.points ?? 0 }));
  }
  return state.table.map((row) => ({ ...row, yours: row.mark === state.you.mark }));
}

/** Tied racers share a step. A racer with no points did not play, and gets no step. */
export function podiumOf(finishers: Finisher[]): { place: number; sharing: Finisher[] }[] {
  const placed = finishers.filter(({ place, points }) => place <= STEPS && points > 0);
  return [...new Set(placed.map(({ place }) => place))].map((place) => ({
    place,
    sharing: placed.filter((one) => one.place === place),
  }));
}

/** Whether the time limit decided this racer's place. */
export function timeRanOut(race: RaceInfo, racer: Racer, racers: Racer[]): boolean {
  if (racer.standing.status === "won") return false;
  const people = race.shared_start ? racers.filter(({ ghost }) => !ghost) : [racer];
  const cut = people.filter(({ standing }) => standing.status === "timed_out");
  // A racer who never moved is timed out when the others finish, even with time left.
  return cut.length === people.length || cut.some(({ standing }) => standing.moves > 0);
}

/** Adjacent rows that a tie-break separates, if they are on the podium or one is the player's. */
export function tiesToExplain(rows: MatchRow[], yourMark: number | null): [MatchRow, MatchRow][] {
  return rows.flatMap((behind, index): [MatchRow, MatchRow][] => {
    const ahead = rows[index - 1];
    if (!ahead || !behind.behind_on) return [];
    const yours = ahead.mark === yourMark || behind.mark === yourMark;
    return yours || ahead.place <= STEPS ? [[ahead, behind]] : [];
  });
}
