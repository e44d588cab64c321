import "../../table/table.css";
import "./puzzle.css";
import { render } from "preact";
import { createBoard } from "../../board/board";
import { gettext } from "../../i18n";
import type { PuzzlePage } from "../../protocol.generated";
import { byId, pageData } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { PuzzleCommands } from "./commands";
import { Controls, Outcome, Progress, SolvedBadge } from "./panels";
import { askServer } from "./server";
import { Sitting } from "./sitting";
import { Tools } from "./tools";

const sitting = new Sitting(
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
      act: () => (sitting.solution ? commands.forward() : commands.showSolution()),
    },
    { key: "N", meaning: gettext("Next puzzle"), act: () => commands.next() },
  ],
});
const commands = new PuzzleCommands(sitting, board);

function refresh(): void {
  board.setView(sitting.view);
  board.setLocked(sitting.phase !== "playing");
}

const parts = { sitting, commands, board };
render(<Progress sitting={sitting} />, byId("progress"));
render(<SolvedBadge sitting={sitting} />, byId("solved"));
render(<Controls {...parts} />, board.controls);
render(<Outcome {...parts} />, byId("outcome"));
render(<Tools {...parts} />, byId("tools"));
sitting.subscribe(refresh);
preferences.subscribe(() => board.configure(preferences.get()));
refresh();
