/** What is worth a brief notice during a race. */
import { type Racer, type RaceState, racersOf } from "./state";

export interface News {
  kind: "won" | "run" | "stopped" | "forfeited" | "lead";
  racer: Racer;
}

/** Early on, the lead changes hands with every move. */
const CARDS_FOR_A_LEAD = 3;

/** The weightiest thing that happened between two states. One's own deeds need no telling. */
export function newsBetween(before: RaceState, after: RaceState): News | null {
  if (before.race.phase !== "racing" || before.standings === after.standings) return null;
  const racers = racersOf(after);
  const news = racers.flatMap((racer): News[] => {
    const was = before.standings.get(racer.seat);
    const { status, best } = racer.standing;
    if (!was || racer.yours) return [];
    const ended = status === "won" || status === "stopped" || status === "forfeited";
    if (ended && status !== was.status) return [{ kind: status, racer }];
    return best[0] > was.best[0] ? [{ kind: "run", racer }] : [];
  });
  const [leader, second] = racers;
  const overtook =
    leader && second?.place === 2 && leader.seat !== (before.order[0] ?? leader.seat);
  if (overtook && leader.standing.best[1] >= CARDS_FOR_A_LEAD) {
    news.push({ kind: "lead", racer: leader });
  }
  return news.find(({ kind }) => kind === "won") ?? news[0] ?? null;
}
