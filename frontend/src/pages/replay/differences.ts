/** The two tables of a lesson, and what to mark on each. */
import { suitOf } from "../../board/cards";
import { apply, cardsIn } from "../../board/rules";
import type { BoardView, Marks, Play } from "../../board/types";
import type { Lesson, LessonReason } from "../../protocol.generated";

/** Past this many, lit cards single out nothing, so only those of the reason are lit. */
const MOST_LIT = 8;

export interface Ending {
  view: BoardView;
  marks: Marks;
}

/** The table before any new card shows, since that card was no part of the decision. */
function endingOf(start: BoardView, plays: Play[]): BoardView {
  const moves = plays.filter(([kind]) => kind === "move");
  return { ...moves.reduce(apply, start), face_down: start.face_down };
}

/** Each card with what it lies on, by faces, since twins are alike and so are empty columns. */
function footings({ columns, faces }: BoardView) {
  return columns.flatMap((ids, column) =>
    ids.map((id, place) => {
      const under = ids[place - 1];
      return { id, column, pair: `${faces[id]} ${under === undefined ? "" : faces[under]}` };
    }),
  );
}

/** The cards that lie differently on the other table. Of twins, the one in another column. */
function differing(view: BoardView, other: BoardView): number[] {
  const unmatched = footings(other);
  const differs = (sameColumn: boolean) => (one: (typeof unmatched)[number]) => {
    const match = unmatched.findIndex(
      ({ pair, column }) => pair === one.pair && (!sameColumn || column === one.column),
    );
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  };
  return footings(view)
    .filter(differs(true))
    .filter(differs(false))
    .map(({ id }) => id);
}

/** Whether a reason is about a card: by its suit, by its name, or else by its column. */
function isOfReason(id: number, views: BoardView[], reason: LessonReason): boolean {
  const { purpose, cards, columns } = reason;
  const face = views[0]?.faces[id] ?? "";
  if (purpose === "run") return suitOf(face) === suitOf(cards[0] ?? "");
  if (cards.length > 0) return cards.includes(face);
  return views.some((view) => cardsIn(view, columns[0] ?? 0).includes(id));
}

/** As played, then with the better line. */
export function endingsOf(start: BoardView, { played, better, reason }: Lesson): Ending[] {
  const views = [endingOf(start, played), endingOf(start, better)];
  const changed = views.map((view, side) => differing(view, views[1 - side] ?? view));
  const namesAny = reason.cards.length + reason.columns.length > 0;
  const isCrowded = namesAny && changed.some(({ length }) => length > MOST_LIT);
  return views.map((view, side) => {
    const all = changed[side] ?? [];
    const cards = isCrowded ? all.filter((id) => isOfReason(id, views, reason)) : all;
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
