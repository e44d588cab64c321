import type { ComponentChildren } from "preact";
import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import type { GameInfo } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { openDialog } from "../../ui/dialog";
import { Fetched, fetchAhead } from "../../ui/fragment";
import { byId } from "../../ui/page";
import { WinSheet } from "./win-sheet";
import "../result/result.css";

const resultPath = (info: GameInfo) => `/games/${info.id}/result/`;

/** `info` is left out for an offline game, which is never strict. */
export function openResultDialog(
  { client, board }: GameTable,
  content: ComponentChildren,
  info?: GameInfo,
): void {
  const lostBySharing = info?.rules.strict && !client.state?.ranked;
  if (client.state?.status !== "won" || lostBySharing || "voided" in byId("table").dataset) {
    openDialog(gettext("Game over"), () => content);
  } else {
    const title = client.yours ? gettext("You won!") : gettext("Game won");
    openDialog(title, () => <WinSheet board={board}>{content}</WinSheet>);
  }
}

export function fetchResultAhead(info: GameInfo): void {
  fetchAhead(resultPath(info));
}

export function openResult(table: GameTable, info: GameInfo): void {
  function onShown(result: HTMLElement): void {
    result.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
  }
  openResultDialog(table, <Fetched url={resultPath(info)} id="result" onShown={onShown} />, info);
}

/** Calls `onEnd` as soon as the game ends, and `showResult` after any win animation. */
export function whenGameEnds(
  { client, board }: GameTable,
  showResult: () => void,
  onEnd: () => void,
): void {
  if (client.state && isOver(client.state)) {
    showResult();
    return;
  }
  const unsubscribe = client.subscribe(async () => {
    if (!client.state || !isOver(client.state)) return;
    unsubscribe();
    onEnd();
    if (client.state.status === "won") await board.celebration();
    setTimeout(() => document.querySelector("dialog[open]") || showResult());
  });
}
