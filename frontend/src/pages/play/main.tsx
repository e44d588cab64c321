/** A solo or daily game: played by its owner, watched by anyone else. */
import { render } from "preact";
import { gettext } from "../../i18n";
import { openSocket } from "../../net/socket";
import type { GameSnapshot } from "../../protocol.generated";
import { mountTable } from "../../table/table";
import { element, pageData } from "../../ui/page";
import { warnOfDeadline } from "./deadline";
import { announceEnd } from "./ending";
import { confirmRestart, confirmStop } from "./leaving";
import { Toolbar } from "./toolbar";
import "./play.css";

const snapshot = pageData<GameSnapshot>("snapshot");
const restart = { label: gettext("Restart"), choose: () => confirmRestart(table) };
const stop = { label: gettext("End the game"), choose: () => confirmStop(table) };

const table = mountTable(element("table"), {
  connect: (handlers) => openSocket(`/ws/games/${snapshot.info.id}/`, handlers),
  snapshot,
  statusBar: element("play-status"),
  waysOut: snapshot.info.mode === "solo" ? [restart, stop] : [stop],
});

render(<Toolbar table={table} info={snapshot.info} />, element("play-toolbar"));
announceEnd(table, snapshot.info);
const { secondsAllowed } = element("table").dataset;
if (secondsAllowed) warnOfDeadline(table.client, Number(secondsAllowed) * 1000);

// A page brought back from the browser's history may show a game that was since replaced.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
