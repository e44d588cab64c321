/** Mounts the current offline game, with the same table and toolbar as an online one. */

import { render } from "preact";
import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import { OfflineGame } from "../../offline/connection";
import { database, type KeptGame } from "../../offline/database";
import { gameInHand, startGame } from "../../offline/games";
import { noteGameInHand, noteSuits, usualSuits } from "../../offline/notes";
import { winnableDeal } from "../../offline/supply";
import type { PracticeDeal } from "../../protocol.generated";
import { type GameTable, mountTable } from "../../table/table";
import { byId } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { toast } from "../../ui/toast";
import { announceEnd } from "../play/ending";
import { confirmRestart, confirmStop, openNewGame } from "../play/leaving";
import { type Keeper, Toolbar } from "../play/toolbar";
import { fillIn } from "./new-game";
import { openResult } from "./result";
import { server } from "./server";
import { openSettings } from "./settings";

let present: { game: KeptGame; table: GameTable } | undefined;

export function warnUnsaved(): void {
  toast(gettext("This device has no room to keep your game."), "error");
}

function usualDeal(): Promise<PracticeDeal> {
  return winnableDeal(present?.game.deal.suits ?? usualSuits(), preferences.get().difficulty);
}

export function offerNewGame(choices: Record<string, string> = {}): void {
  if (!present) return;
  const usual = {
    suits: String(present.game.deal.suits),
    difficulty: preferences.get().difficulty,
  };
  openNewGame(present.table, (form) => {
    fillIn(form, usual);
    fillIn(form, choices);
  });
}

function show(game: KeptGame): void {
  if (game.id === present?.game.id) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  render(null, byId("play-toolbar"));
  present?.table.destroy();
  const { connect, snapshot } = new OfflineGame(game, warnUnsaved);
  const table = mountTable(byId("table"), {
    connect,
    snapshot,
    statusBar: byId("play-status"),
    waysOut: [
      { label: gettext("Restart"), choose: () => confirmRestart(table) },
      { label: gettext("End the game"), choose: () => confirmStop(table) },
    ],
  });
  present = { game, table };
  const keeper: Keeper = {
    offline: true,
    openNewGame: () => offerNewGame(),
    openResult: () => openResult(table, () => usualDeal().then(replaceGame).catch(warnUnsaved)),
    openSettings,
  };
  render(<Toolbar table={table} info={snapshot.info} keeper={keeper} />, byId("play-toolbar"));
  const showResult = () => present?.table === table && keeper.openResult();
  announceEnd(table, showResult, () => server.send());
  const note = ({ state } = table.client) =>
    state && noteGameInHand(state.moves > 0 && !isOver(state));
  table.client.subscribe(note);
  note();
  noteSuits(game.deal.suits);
}

/** Starts a new game. Without `deal`, it has the same cards as the current one. */
export async function replaceGame(deal = present?.game.deal): Promise<void> {
  if (!deal) return;
  show(await startGame(deal, present?.game.id));
  present?.table.board.focus();
  void server.send();
}

/** Shows the current game, dealing one if needed. Also called when another tab changes a game. */
export async function sitDown(): Promise<void> {
  const kept = present && (await (await database()).get("games", present.game.id));
  if (kept && !kept.over) return;
  const next = await gameInHand();
  const state = present?.table.client.state;
  if (next) show(next);
  else if (!kept && !(state && isOver(state))) show(await startGame(await usualDeal()));
}
