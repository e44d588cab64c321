import { ProgressChart } from "./chart";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import type { Racer } from "./state";

/** The progress chart of a race under way, whose lines grow with the clock. */
export function LiveChart({ client, racers }: RoomProps & { racers: Racer[] }) {
  const { starts_at, deadline } = client.state.race;
  const left = useSecondsUntil(client, deadline) * 1000;
  return <ProgressChart racers={racers} nowMs={(deadline ?? 0) - left - (starts_at ?? 0)} />;
}
