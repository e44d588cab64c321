/** Boards side by side on one clock, with the controls to move through them. */

import { render } from "preact";
import { createViewer } from "../board/viewer";
import { appendDiv } from "../dom";
import type { Recording } from "../protocol.generated";
import { sprintText } from "../ui/format";
import { preferences } from "../ui/preferences";
import { drive, ReplayControls } from "./controls";
import { Playhead } from "./playhead";
import { framesOf } from "./recording";
import "./replay.css";

/** Fills `container`, which must have a size. It starts paused, at the opening. */
export function mountReplay(container: HTMLElement, recordings: Recording[]): void {
  const root = appendDiv(container, "replay");
  const goal = recordings[0]?.goal;
  if (goal) appendDiv(root, "replay-goal").textContent = sprintText(goal);
  const grid = appendDiv(root, "replay-boards");
  const controls = appendDiv(root, "replay-transport");
  const playhead = new Playhead(recordings);
  const several = recordings.length > 1;
  grid.style.setProperty("--across", String(Math.min(Math.ceil(Math.sqrt(recordings.length)), 4)));
  if (several) grid.tabIndex = 0; // Focusable, since it may scroll.

  const boards = recordings.map((recording) => {
    const { label, opening } = recording;
    const seat = appendDiv(grid, "replay-seat");
    if (several)
      Object.assign(appendDiv(seat, "replay-label"), { textContent: label, translate: false });
    const settings = preferences.get();
    const viewer = createViewer(appendDiv(seat, "replay-board"), { label, settings });
    if (goal) viewer.setGoal(goal);
    viewer.setView(opening, "none");
    return { viewer, frames: framesOf(recording), shown: 0 };
  });

  playhead.subscribe(() => {
    for (const [index, board] of boards.entries()) {
      const wanted = playhead.played[index] ?? 0;
      const frame = board.frames[wanted];
      if (!frame || wanted === board.shown) continue;
      const travels = playhead.playing || Math.abs(wanted - board.shown) === 1;
      board.viewer.setView(frame, travels ? "move" : "none");
      board.shown = wanted;
    }
  });
  drive(playhead);
  render(<ReplayControls playhead={playhead} />, controls);
}
