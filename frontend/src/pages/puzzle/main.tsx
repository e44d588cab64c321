import "../../table/table.css";
import "./puzzle.css";
import { render } from "preact";
import { createBoard } from "../../board/board";
import { gettext } from "../../i18n";
import type { PuzzlePage } from "../../protocol.generated";
import { announceAchievements } from "../../ui/achievements";
import { byId, pageData } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { Attempt } from "./attempt";
import { PuzzleCommands } from "./commands";
import { HeaderTools } from "./header-tools";
import { Controls, Outcome, Progress, SolvedNote } from "./panels";
import { askServer } from "./server";

const attempt = new Attempt(
  pageData<PuzzlePage>("puzzle"),
  askServer(byId("csrf") as HTMLFormElement, () => board.say(gettext("Waiting for the server…"))),
);
const board = createBoard(byId("table"), {
  settings: preferences.get(),
  onPlay: (play) => commands.play(play),
  onUndo: () => commands.undo(),
  noStock: true,
  shortcuts: [
    { key: "U", act: () => commands.undo() },
    { key: "R", meaning: gettext("Try again"), act: () => commands.retry() },
    {
      key: "S",
      meaning: gettext("Show the solution"),
      act: () => (attempt.solution ? commands.forward() : commands.showSolution()),
    },
    { key: "N", meaning: gettext("Next puzzle"), act: () => commands.next() },
  ],
});
const commands = new PuzzleCommands(attempt, board);

function refresh(): void {
  board.setView(attempt.view);
  board.setLocked(attempt.phase !== "playing");
}

const parts = { attempt, commands, board };
render(<Progress attempt={attempt} />, byId("progress"));
render(<SolvedNote attempt={attempt} />, byId("solved"));
render(<Controls {...parts} table={byId("puzzle-table")} />, board.controls);
render(<Outcome {...parts} />, byId("outcome"));
render(<HeaderTools {...parts} />, byId("tools"));
attempt.subscribe(refresh);
attempt.subscribe(() => {
  const { puzzle } = byId("table").dataset;
  if (puzzle && attempt.justRated && attempt.phase === "solved") void announceAchievements(puzzle);
});
board.spotlight(attempt.page.spotlight);
preferences.subscribe(() => board.configure(preferences.get()));
refresh();
