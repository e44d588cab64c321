import { gettext, pgettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { openDialog } from "../ui/dialog";
import { useSubscription } from "../ui/subscription";
import type { Commands } from "./commands";
import { RulesControl } from "./rules-panel";
import { TableControl } from "./table-control";
import { UnseenCards } from "./unseen-cards";

interface Props {
  client: GameClient;
  commands: Commands;
  /** The `.game-table`, in which the rules open. */
  table: HTMLElement;
}

export function Controls({ client, commands, table }: Props) {
  useSubscription(client);
  const { state, info, yours } = client;
  if (!yours || !state) return null;
  // The buttons are disabled rather than removed, so that the cards do not shift. One that is only
  // `aria-disabled` stays focusable, and pressing it explains why.
  const idle = state.status !== "playing";
  const openUnseenCards = () =>
    openDialog(gettext("Unseen cards"), () => <UnseenCards client={client} />);
  return (
    <>
      <TableControl
        icon="undo"
        label={gettext("Undo")}
        word={pgettext("one word", "Undo")}
        disabled={idle}
        aria-disabled={!state.can_undo}
        onClick={() => commands.undo()}
      />
      <TableControl
        icon="redo"
        label={gettext("Redo")}
        word={pgettext("one word", "Redo")}
        disabled={idle}
        aria-disabled={!state.can_redo}
        onClick={() => commands.redo()}
      />
      {info?.hints && (
        <TableControl
          icon="hint"
          label={gettext("Hint")}
          disabled={idle}
          onClick={() => commands.hint()}
        />
      )}
      <TableControl
        icon="cards"
        label={gettext("Unseen cards")}
        word={pgettext("one word", "Unseen")}
        disabled={idle}
        onClick={openUnseenCards}
      />
      <RulesControl table={table} />
    </>
  );
}
