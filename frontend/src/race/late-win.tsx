/** A table shows a win before the server has the moves, and the race may end before they arrive. */
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { withStorage } from "../storage";
import type { RoomProps } from "./client";
import { yourStanding } from "./state";

/** Stores the id of the last game that this tab showed as won before the server confirmed it. */
const KEY = "spider:unconfirmed-win";
let unconfirmed = withStorage((storage) => storage.getItem(KEY), "sessionStorage");

export function noteUnconfirmedWin(table: GameClient, gameId: string): void {
  table.subscribe(() => {
    if (!table.won || table.settled) return;
    unconfirmed = gameId;
    withStorage((storage) => storage.setItem(KEY, gameId), "sessionStorage");
  });
}

/** For a racer whose game has ended. */
export function LateWinNotice({ client: { state } }: RoomProps) {
  const shownAsWon = state.you.game !== null && state.you.game === unconfirmed;
  if (!shownAsWon || yourStanding(state)?.status !== "timed_out") return null;
  return (
    <p class="notice warning results-note" role="status">
      {gettext(
        "Your winning moves did not reach the server before time ran out, so they do not count. You are placed by the moves that did.",
      )}
    </p>
  );
}
