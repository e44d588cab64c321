import { apply } from "../board/rules";
import type { Action, BoardView, Recording } from "../protocol.generated";

/** Gives a steady pace to actions that have no times of their own, such as a solution's. */
export function paced(actions: Action[], stepMs = 800): Recording["actions"] {
  return actions.map((action, index) => [(index + 1) * stepMs, action]);
}

/** A game that was imported with no times has them all at zero. */
export function withPace(recording: Recording): { recording: Recording; timed: boolean } {
  const timed = recording.actions.some(([at]) => at > 0);
  const actions = timed ? recording.actions : paced(recording.actions.map(([, action]) => action));
  return { recording: { ...recording, actions }, timed };
}

/** The opening, then the table after each action. */
export function framesOf({ opening, actions }: Recording): BoardView[] {
  const undoable: BoardView[] = [];
  let view = opening;
  const later = actions.map(([, action]) => {
    if (action[0] === "undo") {
      view = undoable.pop() ?? view;
    } else {
      undoable.push(view);
      view = apply(view, action);
    }
    return view;
  });
  return [opening, ...later];
}
