import { apply } from "../board/rules";
import type { BoardView } from "../board/types";
import type { Action } from "../protocol.generated";

export type TimedAction = [at_ms: number, action: Action];

/** A game to look at. `opening` holds every face that the actions will turn up. */
export interface Recording {
  opening: BoardView;
  actions: TimedAction[];
}

/** Gives a steady pace to actions that have no times of their own, such as a solution's. */
export function paced(actions: Action[], stepMs = 800): TimedAction[] {
  return actions.map((action, index) => [(index + 1) * stepMs, action]);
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
