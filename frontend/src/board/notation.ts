/** The text that names a position in an address, as `game/engine/visible.py` reads it. */
import { suitOf } from "./cards";
import { facesUp } from "./rules";
import type { BoardView } from "./types";

/** It holds only the cards that can be seen. Null if one of those has no known face yet. */
export function positionText(view: BoardView, suits: number): string | null {
  const columns = view.columns.map((_, column) => facesUp(view, column));
  if (columns.flat().includes(null)) return null;
  const runs = view.runs.map(([king = -1]) => suitOf(view.faces[king] ?? "")).sort();
  const spelled = columns.map(
    (up, column) => "x".repeat(view.face_down[column] ?? 0) + up.join(""),
  );
  return [suits, runs.join(""), ...spelled].join("-");
}
