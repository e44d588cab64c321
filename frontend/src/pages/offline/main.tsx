/** The page that the service worker shows when the server cannot be reached. */
import { render } from "preact";
import { gettext } from "../../i18n";
import { changes } from "../../offline/database";
import { OFFLINE_PATH, PLAY_PATHS } from "../../offline/paths";
import { latestPlayer } from "../../offline/player";
import { byId, navigationType } from "../../ui/page";
import { toast } from "../../ui/toast";
import { offerNewGame, replaceGame, showCurrentGame, warnUnsaved } from "./current-game";
import { dealFor } from "./new-game";
import { OnlineButton } from "./online-button";
import { server } from "./server-status";
import { applySettings } from "./settings";
import "../play/play.css";
import "./offline.css";

function showInstead(id: string): void {
  byId("table").remove();
  byId(id).hidden = false;
}

function whenServerReturns(act: () => void, wasAway = server.reachable === false): void {
  server.subscribe(() => {
    if (server.reachable && wasAway) act();
    wasAway = !server.reachable;
  });
}

async function submit(form: HTMLFormElement): Promise<void> {
  if (form.id === "restart") return replaceGame();
  const deal = await dealFor(form);
  if (deal) await replaceGame(deal);
}

async function play(): Promise<void> {
  const { pathname, search } = location;
  // A reload must return to this game, even if the network is back.
  history.replaceState(null, "", OFFLINE_PATH);
  applySettings(await latestPlayer());
  await showCurrentGame();
  render(<OnlineButton />, byId("offline-link"));
  if (pathname + search !== OFFLINE_PATH) toast(gettext("No connection: this is an offline game."));
  const asked = Object.fromEntries(new URLSearchParams(search));
  if (asked.suits) offerNewGame(asked);

  changes.addEventListener("message", showCurrentGame);
  whenServerReturns(() => toast(gettext("The connection is back.")));
  server.subscribe(() => server.send());
  void server.send();
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    submit(event.target as HTMLFormElement).catch(warnUnsaved);
  });
}

server.watch();
if (PLAY_PATHS.includes(location.pathname)) {
  play().catch((fault) => {
    if (!(fault instanceof DOMException)) throw fault;
    showInstead("no-storage");
  });
} else {
  showInstead("away");
  // Reload only once, in case the site is up and only this page fails.
  whenServerReturns(() => location.reload(), navigationType() !== "reload");
  latestPlayer().then(applySettings, () => {});
}
