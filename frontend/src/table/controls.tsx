import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { Icon, type IconName } from "../ui/icon";
import { useSubscription } from "../ui/subscription";
import type { Commands } from "./commands";
import { openTracker } from "./tracker-dialog";

interface ControlProps {
  icon: IconName;
  label: string;
  /** The game is not under way. The buttons stay, so that the cards do not shift. */
  idle: boolean;
  /** If not, it keeps the focus, and pressing it says why nothing happens. */
  available?: boolean;
  onClick(): void;
}

function Control({ icon, label, idle, available = true, onClick }: ControlProps) {
  return (
    <button
      type="button"
      class="button table-control"
      aria-label={label}
      title={label}
      disabled={idle}
      aria-disabled={!available}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Controls({ client, commands }: { client: GameClient; commands: Commands }) {
  useSubscription(client);
  const { state, info, yours } = client;
  if (!yours || !state) return null;
  const idle = state.status !== "playing";
  return (
    <>
      <Control
        idle={idle}
        icon="undo"
        label={gettext("Undo")}
        available={state.can_undo}
        onClick={() => commands.undo()}
      />
      <Control
        idle={idle}
        icon="redo"
        label={gettext("Redo")}
        available={state.can_redo}
        onClick={() => commands.redo()}
      />
      {info?.hints && (
        <Control idle={idle} icon="hint" label={gettext("Hint")} onClick={() => commands.hint()} />
      )}
      <Control
        idle={idle}
        icon="cards"
        label={gettext("Unseen cards")}
        onClick={() => openTracker(client)}
      />
    </>
  );
}
