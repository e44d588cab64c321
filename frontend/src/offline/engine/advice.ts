/** Simpler help than the server's: the shortest way to a tidier table, from the visible cards. */
import { COLUMNS } from "../../board/cards";
import { apply } from "../../board/rules";
import type { BoardView, Move, Play } from "../../board/types";
import type { Purpose } from "../../protocol.generated";
import { isDeadlocked } from "./deadlock";
import {
  explore,
  extend,
  HIDDEN,
  type Line,
  likeness,
  moves,
  RANK,
  see,
  type Table,
  turnsACard,
} from "./lookahead";

/** How many tables one search may look at. */
const EFFORT = 2000;
const MOST_HINTS = 5;
const WORTH = { cardGone: 50, turned: 100, gap: 15, sameSuit: 10, inOrder: 3 };

const cardCount = (table: Table) => table.join("").length;

function merit(table: Table): number {
  let total = -WORTH.cardGone * cardCount(table);
  for (const column of table) {
    if (!column) total += WORTH.gap;
    if (column.endsWith(HIDDEN)) total += WORTH.turned;
    for (let place = 1; place < column.length; place++) {
      const [under, card] = [column.charCodeAt(place - 1), column.charCodeAt(place)];
      if (under === card + 1) total += WORTH.sameSuit;
      else if ((under & RANK) === (card & RANK) + 1) total += WORTH.inOrder;
    }
  }
  return total;
}

const byMerit = (a: Line, b: Line) => merit(b.table) - merit(a.table);

/** The shortest lines that leave the table better than it is, best first. */
function improvements(table: Table, avoiding?: Set<string>): Line[] {
  const [present, found] = [merit(table), [] as Line[]];
  let effort = EFFORT;
  for (const line of explore(table, avoiding)) {
    if (effort-- === 0 || line.moves.length > (found[0]?.moves.length ?? Infinity)) break;
    if (merit(line.table) > present) found.push(line);
  }
  return found.sort(byMerit);
}

/** Fills each empty column at the least cost, as a deal demands. */
function towardsDeal(line: Line, avoiding: Set<string>): Play[] {
  const { table } = line;
  if (turnsACard(table)) return line.moves;
  if (!table.includes("") || cardCount(table) < COLUMNS) return [...line.moves, ["deal"]];
  const fillings = [...moves(table)]
    .filter(([, , , to]) => !table[to])
    .map((move) => extend(line, move))
    .sort(byMerit);
  const best = fillings.find((next) => !avoiding.has(likeness(next.table))) ?? fillings[0];
  return best ? towardsDeal(best, avoiding) : line.moves;
}

function plansFor(view: BoardView, avoiding: Set<string>): Play[][] {
  const table = see(view);
  const found = improvements(table, avoiding).slice(0, MOST_HINTS);
  if (found.length > 0 || view.stock.length === 0) return found.map((line) => line.moves);
  return [towardsDeal({ moves: [], table }, avoiding)];
}

function suitLinks(table: Table): number {
  const isLink = (column: string, place: number) =>
    column.charCodeAt(place - 1) === column.charCodeAt(place) + 1;
  return table.flatMap((column) => [...column].filter((_, place) => isLink(column, place))).length;
}

function purposeOf(view: BoardView, plan: Play[]): Purpose {
  if (plan.at(-1)?.[0] === "deal") return plan.length > 1 ? "fill" : "deal";
  const end = plan.reduce((board, play) => apply(board, play), view);
  const gaps = ({ columns }: BoardView) => columns.filter((column) => !column.length).length;
  if (end.runs.length > view.runs.length) return "run";
  if (end.face_down.join() !== view.face_down.join()) return "turn";
  if (gaps(end) > gaps(view)) return "column";
  return suitLinks(see(end)) > suitLinks(see(view)) ? "suit" : "order";
}

/** Gives one game's hints, best first. */
export class Hinter {
  /** What is left of each plan, by the cards that its first play leads to. */
  private sequels = new Map<string, Play[]>();
  /** The tables that the hints have led through, for as long as the player has followed them. */
  private readonly trail = new Set<string>();

  /** A plan may get worse before it gets better, so one that is begun is seen through. */
  advise(view: BoardView): { hints: Play[]; purposes: Purpose[] } {
    const sequel = this.sequels.get(view.columns.join(";"));
    if (!sequel) this.trail.clear();
    this.trail.add(likeness(see(view)));
    const plans = sequel?.length ? [sequel] : plansFor(view, this.trail);
    const hints: Play[] = [];
    const purposes: Purpose[] = [];
    this.sequels = new Map();
    for (const [first, ...rest] of plans) {
      const reached = first && apply(view, first).columns.join(";");
      if (!reached || this.sequels.has(reached)) continue;
      this.sequels.set(reached, rest);
      hints.push(first);
      purposes.push(purposeOf(view, [first, ...rest]));
    }
    return { hints, purposes };
  }
}

/** Whether it is proven that no moves lead to a deal, a turned card or a complete run. */
export function isStuck(view: BoardView): boolean {
  const table = see(view);
  const cards = cardCount(table);
  let effort = EFFORT;
  if (view.stock.length > 0 || cards === 0) return false;
  if (isDeadlocked(table)) return true;
  for (const line of explore(table)) {
    if (effort-- === 0 || turnsACard(line.table) || cardCount(line.table) < cards) return false;
  }
  return true;
}

/** The moves that win, if every card is face up and tidying alone gets there. */
export function certainFinish(view: BoardView): Move[] | null {
  if (view.stock.length > 0 || view.face_down.some(Boolean)) return null;
  const finish: Move[] = [];
  for (let table = see(view); cardCount(table) > 0; ) {
    const [best] = improvements(table);
    if (!best) return null;
    finish.push(...best.moves);
    table = best.table;
  }
  return finish.length > 0 ? finish : null;
}
