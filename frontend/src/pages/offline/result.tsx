import { gettext, ngettext } from "../../i18n";
import type { GameState } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { Button } from "../../ui/buttons";
import { formatClock } from "../../ui/format";
import { useSubscription } from "../../ui/subscription";
import { confirmRestart } from "../play/leave-game";
import { openResultDialog } from "../play/result";
import { playOnline } from "./online-button";
import { server } from "./server-status";

interface Props {
  table: GameTable;
  state: GameState;
  playAgain(): void;
}

function Result({ table, state, playAgain }: Props) {
  useSubscription(server);
  const won = state.status === "won";
  const runs = state.board?.runs.length ?? 0;
  const isWorthAnotherTry = !won && state.moves > 0 && table.client.info?.grade;
  const newGame = won ? gettext("Play again") : gettext("New game");

  return (
    <div id="result" class="stack">
      <p class="result-line">
        <strong>
          {won
            ? formatClock(state.clock_ms)
            : ngettext("%(count)s run of 8", "%(count)s runs of 8", runs)}
        </strong>
        <span>
          {ngettext("%(count)s move", "%(count)s moves", state.moves)}
          {" · "}
          {ngettext("%(count)s point", "%(count)s points", state.score)}
        </span>
      </p>
      {state.moves > 0 && !server.reachable && (
        <p class="muted">
          {gettext("This game will join your statistics once you are back online.")}
        </p>
      )}
      {isWorthAnotherTry && (
        <Button
          variant="primary large"
          icon="restart"
          data-autofocus
          onClick={() => confirmRestart(table)}
        >
          {gettext("Try this deal again")}
        </Button>
      )}
      <Button
        variant={isWorthAnotherTry ? "quiet" : "primary large"}
        data-autofocus
        onClick={playAgain}
      >
        {newGame}
      </Button>
      {server.reachable && (
        <Button variant="quiet" icon="online" onClick={playOnline}>
          {gettext("Play online")}
        </Button>
      )}
    </div>
  );
}

export function openResult(table: GameTable, playAgain: () => void): void {
  const { state } = table.client;
  if (state) openResultDialog(table, <Result table={table} state={state} playAgain={playAgain} />);
}
