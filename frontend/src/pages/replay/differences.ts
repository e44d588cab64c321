/** The two tables of a lesson, and what to mark on each. */
import { apply, cardsIn } from "../../board/rules";
import type { BoardView, Marks, Play } from "../../board/types";
import type { Lesson } from "../../protocol.generated";

export interface Ending {
  view: BoardView;
  marks: Marks;
}

/** The table before any new card shows, since that card was no part of the decision. */
function endingOf(start: BoardView, plays: Play[]): BoardView {
  const moves = plays.filter(([kind]) => kind === "move");
  return { ...moves.reduce(apply, start), face_down: start.face_down };
}

/** What each card lies on. One empty column is as good as another. */
function footings({ columns }: BoardView): Map<number, number | undefined> {
  return new Map(columns.flatMap((ids) => ids.map((id, place) => [id, ids[place - 1]] as const)));
}

/** As played, then with the better line. A card is marked if it lies elsewhere on the other. */
export function endingsOf(start: BoardView, { played, better, reason }: Lesson): Ending[] {
  const views = [endingOf(start, played), endingOf(start, better)];
  const lying = views.map(footings);
  return views.map((view, side) => {
    const [here = new Map(), there = new Map()] = [lying[side], lying[1 - side]];
    const cards = [...here.keys()].filter((id) => !there.has(id) || there.get(id) !== here.get(id));
    const [column = 0] = reason.columns;
    if (reason.purpose === "reach") {
      const buried = cardsIn(view, column).at(-1 - (reason.counts[1 - side] ?? 0));
      return { view, marks: { cards: [...cards, buried ?? -1], columns: [] } };
    }
    const own = reason.columns[1 - side];
    const columns = reason.columns.length > 1 && own !== undefined ? [own] : reason.columns;
    return { view, marks: { cards, columns } };
  });
}
