import { element } from "../../dom";
import { gettext } from "../../i18n";
import { hasOfflineGame, isFirstReminder } from "../../offline/flags";
import { OFFLINE_PATH } from "../../offline/paths";
import type { GameTable } from "../../table/table";
import { toast } from "../../ui/toast";

export function goOffline(table: GameTable): void {
  // Destroy the table first, or it would warn about unsent moves, which are in fact stored.
  table.destroy();
  location.assign(OFFLINE_PATH);
}

/** Reminds a player who is back online of their unfinished offline game. */
export function remindOfOfflineGame(): void {
  if (!hasOfflineGame() || document.referrer.endsWith(OFFLINE_PATH) || !isFirstReminder()) return;
  toast(element("a", { href: OFFLINE_PATH }, gettext("Continue your offline game")));
}
