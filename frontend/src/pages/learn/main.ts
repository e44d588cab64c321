import "../../table/table.css";
import "./learn.css";
import { createBoard } from "../../board/board";
import { apply, isWon } from "../../board/rules";
import type { BoardView, Play } from "../../board/types";
import { gettext } from "../../i18n";
import { byId } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { LESSONS, OPENING, suggestion } from "./lessons";

/** Time to see the last play land before the next is pointed out. */
const HINT_AFTER_MS = 900;

const steps = [...byId("steps").children];
const earlier: BoardView[] = [];
let view = OPENING;
let hintTimer = 0;

const board = createBoard(byId("table"), {
  settings: preferences.get(),
  onPlay: play,
  onUndo: undo,
  onHint: hint,
});

function showStep(): void {
  const step = isWon(view) ? steps.length - 1 : Math.min(earlier.length, LESSONS.length);
  for (const [index, text] of steps.entries()) text.classList.toggle("is-current", index === step);
  Object.assign(byId("progress"), { max: steps.length, value: step + 1 });
  board.setLocked(isWon(view));
  board.controls.hidden = isWon(view);
  clearTimeout(hintTimer);
  if (step < LESSONS.length) hintTimer = window.setTimeout(hint, HINT_AFTER_MS);
}

function show(next: BoardView): void {
  view = next;
  board.setView(view);
  showStep();
}

function play(chosen: Play): void {
  const lesson = LESSONS[earlier.length];
  if (lesson && String(chosen) !== String(lesson)) {
    board.say(gettext("That is allowed, but follow the lesson for now."));
    hint();
    return;
  }
  earlier.push(view);
  show(apply(view, chosen));
}

function undo(): void {
  const previous = earlier.pop();
  if (previous) show(previous);
  else board.refuse("nothing_to_undo");
}

function hint(): void {
  const suggested = LESSONS[earlier.length] ?? suggestion(view);
  if (suggested) board.showHint(suggested);
  else board.say(gettext("Undo a move or two, and try another way."));
}

board.controls.append((byId("controls") as HTMLTemplateElement).content);
byId("undo").addEventListener("click", undo);
byId("hint").addEventListener("click", hint);
board.setView(view, "deal");
showStep();
