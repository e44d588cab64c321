import type { RaceClient } from "../../race/client";

/** Moves the screen to each next round or rematch, and back if a lobby expires. */
export function followRounds(client: RaceClient): void {
  const closed = new Set<string>();
  let heading = client.state.race.code;
  client.subscribe(() => {
    const { code, phase, rematch, match } = client.state.race;
    if (code !== heading) return;
    if (phase === "expired") closed.add(code);
    const next = phase === "expired" ? match?.code : rematch;
    if (!next || closed.has(next)) return;
    heading = next;
    client.moveTo(next);
  });
}
