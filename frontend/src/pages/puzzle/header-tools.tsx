import type { Board } from "../../board/types";
import { gettext, pgettext } from "../../i18n";
import { Button, IconButton, LinkButton } from "../../ui/buttons";
import { CopyLink } from "../../ui/copy-link";
import { openDialog } from "../../ui/dialog";
import { Figure } from "../../ui/figure";
import { openSettings } from "../../ui/settings-dialog";
import { useSubscription } from "../../ui/subscription";
import type { Attempt } from "./attempt";
import type { PuzzleCommands } from "./commands";

function openMenu(practising: string, board: Board): void {
  const goals = {
    "": pgettext("puzzles", "Any"),
    turn: gettext("Turn a card"),
    column: gettext("Empty a column"),
    run: gettext("Complete a run"),
  };
  openDialog(gettext("Puzzles"), (_, closeThen) => (
    <div class="stack">
      <nav class="segmented puzzle-goals" aria-label={gettext("What to practise")}>
        {Object.entries(goals).map(([goal, name]) => (
          <a
            key={goal}
            href={goal ? `/puzzles/?goal=${goal}` : "/puzzles/"}
            aria-current={goal === practising || undefined}
          >
            {name}
          </a>
        ))}
      </nav>
      <CopyLink path={location.pathname} label={gettext("Link to this puzzle")} />
      <div class="menu">
        <LinkButton icon="calendar" href="/puzzles/daily/">
          {gettext("Puzzle of the day")}
        </LinkButton>
        <LinkButton icon="restart" href="/drills/">
          {gettext("Your drills")}
        </LinkButton>
        <LinkButton icon="edit" href="/positions/">
          {gettext("Set up a position")}
        </LinkButton>
        <Button icon="settings" onClick={closeThen(openSettings)}>
          {gettext("Settings")}
        </Button>
        <Button icon="keyboard" onClick={closeThen(board.showHelp)}>
          {gettext("Controls")}
        </Button>
      </div>
    </div>
  ));
}

interface Props {
  attempt: Attempt;
  commands: PuzzleCommands;
  board: Board;
}

export function HeaderTools({ attempt, commands, board }: Props) {
  useSubscription(attempt);
  return (
    <>
      <dl class="table-status">
        <Figure label={gettext("Your rating")}>{attempt.verdict.rating}</Figure>
      </dl>
      {!attempt.isFirstTry && (
        <LinkButton variant="small" href={commands.nextAddress} aria-keyshortcuts="N">
          {pgettext("puzzle", "Next")}
        </LinkButton>
      )}
      <IconButton
        icon="more"
        label={gettext("More")}
        onClick={() => openMenu(attempt.page.practising, board)}
      />
    </>
  );
}
