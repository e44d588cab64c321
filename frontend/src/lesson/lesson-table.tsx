/** The lesson's own board, which needs no server. */

import { render } from "preact";
import { createBoard } from "../board/board";
import { apply, isWon } from "../board/rules";
import type { BoardView, Motion, Play } from "../board/types";
import { gettext, pgettext } from "../i18n";
import { TableControl } from "../table/table-control";
import { preferences } from "../ui/preferences";
import { GOAL, GUIDED, OPENING, suggestion } from "./steps";

/** Time to see the last play land before the next is pointed out. */
const HINT_AFTER_MS = 900;

/** Reports each step as an index into `stepTexts`. Returns a function that removes the board. */
export function mountLessonTable(
  container: HTMLElement,
  onStep: (step: number) => void,
): () => void {
  const earlier: BoardView[] = [];
  let view = OPENING;
  let hintTimer = 0;
  const board = createBoard(container, {
    settings: preferences.get(),
    onPlay: play,
    onUndo: undo,
    onHint: hint,
  });

  function show(next: BoardView, motion?: Motion): void {
    view = next;
    board.setView(view, motion);
    const won = isWon(view, GOAL);
    const step = won ? GUIDED.length + 1 : Math.min(earlier.length, GUIDED.length);
    board.setLocked(won);
    board.controls.hidden = won;
    clearTimeout(hintTimer);
    if (step < GUIDED.length) hintTimer = window.setTimeout(hint, HINT_AFTER_MS);
    onStep(step);
  }

  function play(chosen: Play): void {
    const asked = GUIDED[earlier.length];
    if (asked && String(chosen) !== String(asked)) {
      board.say(gettext("That works too, but follow the lesson for now."));
      hint();
      return;
    }
    earlier.push(view);
    show(apply(view, chosen));
  }

  function undo(): void {
    if (isWon(view, GOAL)) return;
    const previous = earlier.pop();
    if (previous) show(previous);
    else board.refuse("nothing_to_undo");
  }

  function hint(): void {
    const suggested = GUIDED[earlier.length] ?? suggestion(view);
    if (suggested) board.showHint(suggested);
    else board.say(gettext("Undo a move or two, and try another way."));
  }

  render(
    <>
      <TableControl
        icon="undo"
        label={gettext("Undo")}
        word={pgettext("one word", "Undo")}
        onClick={undo}
      />
      <TableControl icon="hint" label={gettext("Hint")} onClick={hint} />
    </>,
    board.controls,
  );
  board.setGoal(GOAL);
  show(OPENING, "deal");
  return () => {
    clearTimeout(hintTimer);
    render(null, board.controls);
    board.destroy();
  };
}
