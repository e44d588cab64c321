import { CELEBRATION_MS } from "../../board/timing";
import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import type { GameInfo } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { openDialog } from "../../ui/dialog";
import { Fetched } from "../../ui/fragment";
import { byId } from "../../ui/page";
import { prefersReducedMotion } from "../../ui/preferences";

export function openResult({ client }: GameTable, info: GameInfo): void {
  const { state, yours } = client;
  const victory = yours ? gettext("You won!") : gettext("Game won");
  function onShown(result: HTMLElement): void {
    result.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
  }
  const won = state?.status === "won" && !("voided" in byId("table").dataset);
  openDialog(won ? victory : gettext("Game over"), () => (
    <Fetched url={`/games/${info.id}/result/`} id="result" onShown={onShown} />
  ));
}

/** Calls `onEnd` as soon as the game ends, and `showResult` after any win animation. */
export function whenGameEnds(
  { client }: GameTable,
  showResult: () => void,
  onEnd: () => void,
): void {
  if (client.state && isOver(client.state)) {
    showResult();
    return;
  }
  const unsubscribe = client.subscribe(() => {
    if (!client.state || !isOver(client.state)) return;
    unsubscribe();
    onEnd();
    const wait = client.state.status === "won" && !prefersReducedMotion() ? CELEBRATION_MS : 0;
    setTimeout(() => document.querySelector("dialog[open]") || showResult(), wait);
  });
}
