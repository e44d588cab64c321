/** Warns the player before a daily attempt runs out of time. */
import { ngettext } from "../../i18n";
import type { GameClient } from "../../net/game-client";
import { toast } from "../../ui/toast";

const WARN_AT_MINUTES = [10, 2];
const CHECK_EVERY_MS = 5000;

export function warnOfDeadline(client: GameClient, allowedMs: number): void {
  let warnings = WARN_AT_MINUTES;
  function check(): void {
    const count = Math.ceil((allowedMs - client.clockMs()) / 60_000);
    const due = warnings.some((minutes) => count <= minutes);
    if (client.state?.status !== "playing" || !due || count < 1) return;
    warnings = warnings.filter((minutes) => minutes < count);
    const text = ngettext(
      "This attempt ends in %(count)s minute.",
      "This attempt ends in %(count)s minutes.",
      count,
    );
    toast(text, "error");
  }
  check();
  setInterval(check, CHECK_EVERY_MS);
}
