/** The dialogs for starting a new game, restarting and stopping. */

import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import type { GameInfo } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { confirmDialog, openDialog } from "../../ui/dialog";
import { Template } from "../../ui/fragment";
import { byId } from "../../ui/page";

export function openNewGame({ client }: GameTable, fillIn?: (form: HTMLElement) => void): void {
  const { info, state, yours } = client;
  function prepare(form: HTMLElement): void {
    fillIn?.(form);
    const warning = form.querySelector<HTMLElement>("[data-abandons]");
    // The server rendered this warning on page load, and moves may have been made since.
    if (warning && state && yours && info?.rules.alone) {
      warning.hidden = isOver(state) || state.moves === 0;
      // A stray Enter must not lose a strict game.
      if (info.rules.strict && !warning.hidden) {
        form.querySelector("[data-autofocus]")?.removeAttribute("data-autofocus");
      }
    }
  }
  openDialog(gettext("New game"), () => <Template id="new-game" prepare={prepare} />);
}

export const mayRestart = ({ rules }: GameInfo) => rules.alone || rules.daily;

const isDailyAttempt = (info?: GameInfo | null) => info?.rules.daily && !info.rules.pauses;

export async function confirmRestart({ client: { info, state } }: GameTable): Promise<void> {
  const question = {
    title: gettext("Restart this deal?"),
    text: isDailyAttempt(info)
      ? gettext("Your first attempt ends here. Later tries are not on the day’s leaderboard.")
      : info?.rules.daily
        ? gettext("This try ends, and you play the same cards again.")
        : info?.rules.strict && state?.moves
          ? gettext("This game counts as lost, and you play the same cards again as practice.")
          : gettext("This game ends, and you play the same cards again as practice."),
    action: gettext("Restart"),
    danger: Boolean(isDailyAttempt(info) || (info?.rules.strict && state?.moves)),
  };
  if ((state && isOver(state)) || (await confirmDialog(question))) {
    (byId("restart") as HTMLFormElement).requestSubmit();
  }
}

function stopWarning({ client: { info, state } }: GameTable): string {
  if (state?.moves === 0) {
    return isDailyAttempt(info)
      ? gettext("You have made no move, but this uses up your first attempt.")
      : gettext("You have made no move, so it will not count.");
  }
  return "playedOn" in byId("table").dataset
    ? gettext("It began partway through a deal, so it will not count.")
    : gettext("It counts as played and not won.");
}

export async function confirmStop(table: GameTable): Promise<void> {
  const agreed = await confirmDialog({
    title: gettext("End this game?"),
    text: stopWarning(table),
    action: gettext("End the game"),
    danger: true,
  });
  if (agreed) await table.commands.send(["stop"]);
}
