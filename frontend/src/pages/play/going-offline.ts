/** The ways from an online game to an offline one. */
import { gettext } from "../../i18n";
import { OFFLINE_TABLE } from "../../offline/addresses";
import { hasGameInHand, isFirstReminder } from "../../offline/notes";
import type { GameTable } from "../../table/table";
import { toast } from "../../ui/toast";

export function goOffline(table: GameTable): void {
  // Or it would warn of its unsent moves, which are kept for the next visit.
  table.destroy();
  location.assign(OFFLINE_TABLE);
}

/** Someone who left a game offline, and comes back with a network, would think it lost. */
export function recallOfflineGame(): void {
  if (!hasGameInHand() || document.referrer.endsWith(OFFLINE_TABLE) || !isFirstReminder()) return;
  const link = Object.assign(document.createElement("a"), { href: OFFLINE_TABLE });
  link.textContent = gettext("Go on with your offline game");
  toast(link);
}
