/** The board, on which the visitor can play at any time, and the controls under it. */
import { render } from "preact";
import { createBoard } from "../../board/board";
import { splitAtNewCard } from "../../board/transfer";
import { appendDiv } from "../../dom";
import { gettext } from "../../i18n";
import { type Annotation, drive, ReplayControls } from "../../replay/controls";
import { sprintText } from "../../ui/format";
import { preferences } from "../../ui/preferences";
import { useSubscription } from "../../ui/subscription";
import { curveAnnotation } from "./chance-curve";
import { Comparison } from "./comparison";
import { isForSolver, type Study } from "./study";
import "../../replay/replay.css";

function annotationOf(study: Study): Annotation | undefined {
  const { line, question, reports, data } = study;
  const { coaching, teaching } = reports.coach ?? {};
  if (line && !line.asPlayed && data.subject.game) {
    const exit = { label: gettext("Back to the game"), choose: () => study.show(line.from) };
    return { picture: null, at: () => gettext("Moves not played"), exit };
  }
  if (line || !coaching?.decisions.length) return undefined;
  const isCoached = question === "coach" || isForSolver(question);
  const marked = teaching?.lessons ?? [];
  return isCoached ? curveAnnotation(coaching, marked, data.actions.length) : undefined;
}

function Transport({ study }: { study: Study }) {
  useSubscription(study);
  return <ReplayControls playhead={study.playhead} annotation={annotationOf(study)} />;
}

export function mountStage(container: HTMLElement, study: Study): void {
  const { playhead, data } = study;
  const root = appendDiv(container, "replay");
  if (data.goal) appendDiv(root, "replay-goal").textContent = sprintText(data.goal);
  const felt = appendDiv(root, "replay-board");
  const [table, cover] = [appendDiv(felt, "study-table"), appendDiv(felt, "study-cover")];
  const board = createBoard(table, {
    settings: { ...preferences.get(), sound: false },
    noControls: true,
    onPlay: (play) => study.play([play]),
    onTransfer(moves) {
      const [now] = splitAtNewCard(study.view, moves);
      board.showSteps(now, () => study.play(now));
    },
    onUndo: () => study.takeBack(),
    onRedo: () => playhead.stepBy(1),
    // The board's own keys stop at a hidden card, from which one must be able to go back.
    shortcuts: [{ key: "U", act: () => study.takeBack() }],
  });

  let shown = { view: study.view, step: 0, pointed: "" };
  board.setView(shown.view, "none");
  study.subscribe(() => {
    const { view, step, upcoming, comparison } = study;
    const travels = study.line || playhead.playing || Math.abs(step - shown.step) <= 1;
    if (view !== shown.view) board.setView(view, travels ? "move" : "none");
    if (view !== shown.view || String(upcoming) !== shown.pointed) board.showHint(upcoming);
    shown = { view, step, pointed: String(upcoming) };
    board.setLocked(comparison !== null || study.positionText === null);
    table.inert = comparison !== null;
    const tables = comparison && (
      <Comparison key={comparison.at} study={study} lesson={comparison} />
    );
    render(tables, cover);
  });
  drive(playhead);
  render(<Transport study={study} />, appendDiv(root, "replay-transport"));
}
