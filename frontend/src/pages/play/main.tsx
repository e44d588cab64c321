/** A solo or daily game: played by its owner, watched by anyone else. */

import { render } from "preact";
import { gettext } from "../../i18n";
import { openSocket } from "../../net/socket";
import { rememberSuits } from "../../offline/flags";
import type { GameSnapshot } from "../../protocol.generated";
import { mountTable } from "../../table/table";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";
import { openSettings } from "../../ui/settings-dialog";
import { warnOfDeadline } from "./deadline";
import { goOffline, remindOfOfflineGame } from "./go-offline";
import { confirmRestart, confirmStop, mayRestart, openNewGame } from "./leave-game";
import { fetchResultAhead, openResult, whenGameEnds } from "./result";
import { type GameDialogs, Toolbar } from "./toolbar";
import "./play.css";

const snapshot = pageData<GameSnapshot>("snapshot");
const { info } = snapshot;
const isOwnSolo = snapshot.yours && info.rules.alone;
const restart = { label: gettext("Restart"), choose: () => confirmRestart(table) };
const stop = { label: gettext("End the game"), choose: () => confirmStop(table) };

const table = mountTable(byId("table"), {
  connect: (handlers) => openSocket(`/ws/games/${info.id}/`, handlers),
  snapshot,
  statusBar: byId("play-status"),
  exits: mayRestart(info) ? [restart, stop] : [stop],
  playOffline: snapshot.yours && info.rules.pauses ? () => goOffline(table) : undefined,
});
const dialogs: GameDialogs = {
  offline: false,
  openNewGame: () => openNewGame(table),
  openResult: () => openResult(table, info),
  openSettings,
};

render(<Toolbar table={table} info={info} dialogs={dialogs} />, byId("play-toolbar"));
whenGameEnds(table, dialogs.openResult, () => {
  // At /play/, reloading or coming back would deal a new game, so switch to this game's own URL.
  history.replaceState(null, "", `/games/${info.id}/`);
  fetchResultAhead(info);
});
if (isOwnSolo) {
  rememberSuits(info.suits);
  remindOfOfflineGame();
}
const { secondsAllowed } = byId("table").dataset;
if (secondsAllowed) warnOfDeadline(table.client, Number(secondsAllowed) * 1000);

reloadWhenRestored();
