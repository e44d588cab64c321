import { gettext } from "../../i18n";
import type { GameState } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { Button } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { Figure } from "../../ui/figure";
import { formatClock } from "../../ui/format";
import { useSubscription } from "../../ui/subscription";
import { confirmRestart } from "../play/leave-game";
import { playOnline } from "./online-button";
import { server } from "./server-status";

interface Props {
  table: GameTable;
  state: GameState;
  playAgain(): void;
}

function Result({ table, state, playAgain }: Props) {
  useSubscription(server);

  return (
    <div id="result" class="stack">
      <dl class="figures">
        <Figure label={gettext("Time")}>{formatClock(state.clock_ms)}</Figure>
        <Figure label={gettext("Moves")}>{state.moves}</Figure>
        <Figure label={gettext("Score")}>{state.score}</Figure>
      </dl>
      {state.moves > 0 && !server.reachable && (
        <p class="help offline-kept">
          {gettext("This game will join your statistics once you are back online.")}
        </p>
      )}
      <Button variant="primary large block" data-autofocus onClick={playAgain}>
        {gettext("Play again")}
      </Button>
      <div class="row fill">
        <Button icon="restart" onClick={() => confirmRestart(table)}>
          {gettext("Try this deal again")}
        </Button>
        {server.reachable && (
          <Button icon="online" onClick={playOnline}>
            {gettext("Play online")}
          </Button>
        )}
      </div>
    </div>
  );
}

export function openResult(table: GameTable, playAgain: () => void): void {
  const { state } = table.client;
  if (!state) return;
  openDialog(state.status === "won" ? gettext("You won!") : gettext("Game over"), () => (
    <Result table={table} state={state} playAgain={playAgain} />
  ));
}
