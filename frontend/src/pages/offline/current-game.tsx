/** Mounts the current offline game, with the same table and toolbar as an online one. */

import { render } from "preact";
import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import { database, type StoredGame } from "../../offline/database";
import { winnableDeal } from "../../offline/deal-picker";
import { lastSuits, rememberSuits, setHasOfflineGame } from "../../offline/flags";
import { OfflineGame } from "../../offline/offline-game";
import { currentGame, startGame } from "../../offline/stored-games";
import type { PracticeDeal } from "../../protocol.generated";
import { type GameTable, mountTable } from "../../table/table";
import { byId } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { toast } from "../../ui/toast";
import { confirmRestart, confirmStop, openNewGame } from "../play/leave-game";
import { whenGameEnds } from "../play/result";
import { type GameDialogs, Toolbar } from "../play/toolbar";
import { fillIn } from "./new-game";
import { openResult } from "./result";
import { server } from "./server-status";
import { openSettings } from "./settings";

let current: { game: StoredGame; table: GameTable } | undefined;

export function warnUnsaved(): void {
  toast(gettext("This device has no room to keep your game."), "error");
}

function usualDeal(): Promise<PracticeDeal> {
  return winnableDeal(current?.game.deal.suits ?? lastSuits(), preferences.get().difficulty);
}

export function offerNewGame(choices: Record<string, string> = {}): void {
  if (!current) return;
  const usual = {
    suits: String(current.game.deal.suits),
    difficulty: preferences.get().difficulty,
  };
  openNewGame(current.table, (form) => {
    fillIn(form, usual);
    fillIn(form, choices);
  });
}

function show(game: StoredGame): void {
  if (game.id === current?.game.id) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  render(null, byId("play-toolbar"));
  current?.table.destroy();
  const { connect, snapshot } = new OfflineGame(game, warnUnsaved);
  const table = mountTable(byId("table"), {
    connect,
    snapshot,
    statusBar: byId("play-status"),
    exits: [
      { label: gettext("Restart"), choose: () => confirmRestart(table) },
      { label: gettext("End the game"), choose: () => confirmStop(table) },
    ],
  });
  current = { game, table };
  const dialogs: GameDialogs = {
    offline: true,
    openNewGame: () => offerNewGame(),
    openResult: () => openResult(table, () => usualDeal().then(replaceGame).catch(warnUnsaved)),
    openSettings,
  };
  render(<Toolbar table={table} info={snapshot.info} dialogs={dialogs} />, byId("play-toolbar"));
  const showResult = () => current?.table === table && dialogs.openResult();
  whenGameEnds(table, showResult, () => server.send());
  const note = ({ state } = table.client) =>
    state && setHasOfflineGame(state.moves > 0 && !isOver(state));
  table.client.subscribe(note);
  note();
  rememberSuits(game.deal.suits);
}

/** Starts a new game. Without `deal`, it has the same cards as the current one. */
export async function replaceGame(deal = current?.game.deal): Promise<void> {
  if (!deal) return;
  show(await startGame(deal, current?.game.id));
  current?.table.board.focus();
  void server.send();
}

/** Shows the current game, dealing one if needed. Also called when another tab changes a game. */
export async function showCurrentGame(): Promise<void> {
  const kept = current && (await (await database()).get("games", current.game.id));
  if (kept && !kept.over) return;
  const next = await currentGame();
  const state = current?.table.client.state;
  if (next) show(next);
  else if (!kept && !(state && isOver(state))) show(await startGame(await usualDeal()));
}
