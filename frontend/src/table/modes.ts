/** What the table does differently in each mode of game. */
import type { GameInfo, Preferences } from "../protocol.generated";

/** A record, so that a new mode does not compile until it has its answer here. */
const IS_RACE: Record<GameInfo["mode"], boolean> = {
  solo: false,
  daily: false,
  imported: false,
  race: true,
  sprint: true,
  anytime: true,
};

/** Never in a race, where the question would cost time against a rival. */
export function asksBeforeDeal(
  mode: GameInfo["mode"],
  { warn_before_deal }: Pick<Preferences, "warn_before_deal">,
): boolean {
  return warn_before_deal && !IS_RACE[mode];
}
