/** Boards side by side on one clock, with the controls to move through them. */

import { render } from "preact";
import type { Viewer } from "../board/types";
import { createViewer } from "../board/viewer";
import { appendDiv } from "../dom";
import type { Recording } from "../protocol.generated";
import { sprintText } from "../ui/format";
import { preferences } from "../ui/preferences";
import { type Annotation, handleKey, ReplayControls } from "./controls";
import { Playhead } from "./playhead";
import { framesOf } from "./recording";
import "./replay.css";

interface ReplayOptions {
  recordings: Recording[];
  /** False hides the clock, for `paced` actions. */
  timed?: boolean;
}

export interface Replay {
  readonly playhead: Playhead;
  /** One for each recording. */
  readonly viewers: Viewer[];
  /** Draws an annotation on the timeline, or clears it. */
  annotate(annotation?: Annotation): void;
  destroy(): void;
}

const TICK_MS = 40;

/** Fills `container`, which must have a size. It starts paused, at the opening. */
export function mountReplay(container: HTMLElement, options: ReplayOptions): Replay {
  const { recordings, timed = true } = options;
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

  let ticking: number | undefined;
  playhead.subscribe(() => {
    for (const [index, board] of boards.entries()) {
      const wanted = playhead.played[index] ?? 0;
      const frame = board.frames[wanted];
      if (!frame || wanted === board.shown) continue;
      const travels = playhead.playing || Math.abs(wanted - board.shown) === 1;
      board.viewer.setView(frame, travels ? "move" : "none");
      board.shown = wanted;
    }
    clearTimeout(ticking);
    const since = performance.now();
    if (playhead.playing) {
      ticking = window.setTimeout(() => playhead.advance(performance.now() - since), TICK_MS);
    }
  });
  const annotate = (annotation?: Annotation) =>
    render(<ReplayControls playhead={playhead} timed={timed} annotation={annotation} />, controls);
  annotate();
  const onKey = (event: KeyboardEvent) => handleKey(playhead, event);
  document.addEventListener("keydown", onKey);

  return {
    playhead,
    viewers: boards.map(({ viewer }) => viewer),
    annotate,
    destroy() {
      clearTimeout(ticking);
      document.removeEventListener("keydown", onKey);
      render(null, controls);
      for (const { viewer } of boards) viewer.destroy();
      root.remove();
    },
  };
}
