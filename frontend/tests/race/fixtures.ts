import type { Progress, Room, Standing, Status } from "../../src/protocol.generated";
import { initialState, NO_SEAT, type RaceState, reduce } from "../../src/race/state";

export function standing(
  seat: number,
  best: Progress,
  best_ms = 0,
  status: Status = "playing",
): Standing {
  const shape = { heights: [], face_down: [], runs: best[0], deals_left: 5 };
  return { seat, seq: 0, status, best, best_ms, moves: 0, shape };
}

/** The standings come leader first. */
export function ticked(state: RaceState, ...standings: Standing[]): RaceState {
  const order = standings.map(({ seat }) => seat);
  return reduce(state, { type: "tick", viewers: 0, order, standings, boards: [] });
}

/** A race between seats 1, 2 and so on, of which no standing has come yet. */
export function raceFrom(seat: number | null, count = 2): RaceState {
  const seats = Array.from({ length: count }, (_, at) => at + 1).map((seat) => ({
    seat,
    mark: seat,
    place: null,
    started: true,
    present: true,
  }));
  const room = { race: { phase: "racing", shared_start: true }, seats } as Room;
  return initialState(room, { ...NO_SEAT, seat, game: seat ? "game" : null, mark: seat });
}
