import { gettext, pgettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { IconButton } from "../ui/buttons";
import { openDialog } from "../ui/dialog";
import type { IconName } from "../ui/icons.generated";
import { useSubscription } from "../ui/subscription";
import type { Commands } from "./commands";
import { UnseenCards } from "./unseen-cards";

export function Controls({ client, commands }: { client: GameClient; commands: Commands }) {
  useSubscription(client);
  const { state, info, yours } = client;
  if (!yours || !state) return null;
  // The buttons are disabled rather than removed, so that the cards do not shift.
  const idle = state.status !== "playing";
  /** A button that is not `available` stays focusable, and pressing it explains why. */
  const control = (
    icon: IconName,
    label: string,
    word: string,
    onClick: () => void,
    available = true,
  ) => (
    <IconButton
      variant="table-control"
      icon={icon}
      label={label}
      disabled={idle}
      aria-disabled={!available}
      onClick={onClick}
    >
      <span>{word}</span>
    </IconButton>
  );
  const openUnseenCards = () =>
    openDialog(gettext("Unseen cards"), () => <UnseenCards client={client} />);
  return (
    <>
      {control(
        "undo",
        gettext("Undo"),
        pgettext("one word", "Undo"),
        () => commands.undo(),
        state.can_undo,
      )}
      {control(
        "redo",
        gettext("Redo"),
        pgettext("one word", "Redo"),
        () => commands.redo(),
        state.can_redo,
      )}
      {info?.hints && control("hint", gettext("Hint"), gettext("Hint"), () => commands.hint())}
      {control("cards", gettext("Unseen cards"), pgettext("one word", "Unseen"), openUnseenCards)}
    </>
  );
}
