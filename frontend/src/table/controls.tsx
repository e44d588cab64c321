import { gettext, pgettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { useSubscription } from "../ui/subscription";
import type { Commands } from "./commands";
import { RulesControl } from "./rules-panel";
import { TableControl } from "./table-control";
import { UnseenControl } from "./unseen-cards";

interface Props {
  client: GameClient;
  commands: Commands;
  /** The `.game-table`, in which the side panels open. */
  table: HTMLElement;
}

export function Controls({ client, commands, table }: Props) {
  useSubscription(client);
  const { state, info, yours } = client;
  if (!yours || !state) return null;
  // The buttons are disabled rather than removed, so that the cards do not shift. One that is only
  // `aria-disabled` stays focusable, and pressing it explains why.
  const idle = state.status !== "playing";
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
      <UnseenControl client={client} table={table} />
      <RulesControl table={table} />
    </>
  );
}
