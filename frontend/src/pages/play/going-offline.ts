import { element } from "../../dom";
import { gettext } from "../../i18n";
import { OFFLINE_TABLE } from "../../offline/addresses";
import { hasGameInHand, isFirstReminder } from "../../offline/notes";
import type { GameTable } from "../../table/table";
import { toast } from "../../ui/toast";

export function goOffline(table: GameTable): void {
  // Destroy the table first, or it would warn about unsent moves, which are in fact stored.
  table.destroy();
  location.assign(OFFLINE_TABLE);
}

/** Reminds a player who is back online of their unfinished offline game. */
export function recallOfflineGame(): void {
  if (!hasGameInHand() || document.referrer.endsWith(OFFLINE_TABLE) || !isFirstReminder()) return;
  toast(element("a", { href: OFFLINE_TABLE }, gettext("Go on with your offline game")));
}
