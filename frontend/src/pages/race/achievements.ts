import type { RaceClient } from "../../race/client";
import { stageOf } from "../../race/state";
import { announceAchievements } from "../../ui/achievements";

/** Asks when a racer's own run in an any-time race ends, and when any race does. */
export function followAchievements(client: RaceClient): void {
  let asked = "";
  function ask(): void {
    const [stage, { game }] = [stageOf(client.state), client.state.you];
    if (!game || asked === game + stage || (stage !== "interim" && stage !== "results")) return;
    asked = game + stage;
    void announceAchievements(game);
  }
  client.subscribe(ask);
  ask();
}
