/** Offline hints, simpler than the server's: the shortest line that improves the visible cards. */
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
  moves,
  positionKey,
  RANK,
  type Table,
  tableOf,
  turnsACard,
} from "./lookahead";

/** How many positions one search may visit. */
const MAX_POSITIONS = 2000;
const MAX_HINTS = 5;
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
  let effort = MAX_POSITIONS;
  for (const line of explore(table, avoiding)) {
    if (effort-- === 0 || line.moves.length > (found[0]?.moves.length ?? Infinity)) break;
    if (merit(line.table) > present) found.push(line);
  }
  return found.sort(byMerit);
}

/** Fills each empty column at the least cost, since a deal needs every column filled. */
function towardsDeal(line: Line, avoiding: Set<string>): Play[] {
  const { table } = line;
  if (turnsACard(table)) return line.moves;
  if (!table.includes("") || cardCount(table) < COLUMNS) return [...line.moves, ["deal"]];
  const fillings = [...moves(table)]
    .filter(([, , , to]) => !table[to])
    .map((move) => extend(line, move))
    .sort(byMerit);
  const best = fillings.find((next) => !avoiding.has(positionKey(next.table))) ?? fillings[0];
  return best ? towardsDeal(best, avoiding) : line.moves;
}

function plansFor(view: BoardView, avoiding: Set<string>): Play[][] {
  const table = tableOf(view);
  const found = improvements(table, avoiding).slice(0, MAX_HINTS);
  if (found.length > 0 || view.stock.length === 0) return found.map((line) => line.moves);
  return [towardsDeal({ moves: [], table }, avoiding)];
}

function suitLinks(table: Table): number {
  const isLink = (column: string, place: number) =>
    column.charCodeAt(place - 1) === column.charCodeAt(place) + 1;
  return table.flatMap((column) => [...column].filter((_, place) => isLink(column, place))).length;
}

const gaps = (view: BoardView) => view.columns.filter((column) => !column.length).length;

/** What a plan can gain, in order of preference. A higher count is better. */
const GAINS: [Purpose, (view: BoardView) => number][] = [
  ["run", (view) => view.runs.length],
  ["turn", (view) => -view.face_down.reduce((sum, hidden) => sum + hidden)],
  ["column", gaps],
  ["suit", (view) => suitLinks(tableOf(view))],
];

/** A plan's purpose, and how many of its moves it takes to gain that for good. */
function purposeOfPlan(view: BoardView, plan: Play[]): [purpose: Purpose, moves: number] {
  if (plan.at(-1)?.[0] === "deal") return plan.length > 1 ? ["fill", plan.length - 1] : ["deal", 1];
  const views = [view];
  for (const play of plan) views.push(apply(views.at(-1) ?? view, play));
  for (const [purpose, count] of GAINS) {
    const moves = views.map((one) => count(one) > count(view)).lastIndexOf(false) + 1;
    if (moves <= plan.length) return [purpose, moves];
  }
  return ["order", plan.length];
}

/** Gives one game's hints, best first. */
export class Hinter {
  /** The rest of each hinted plan, keyed by the position after its first play. */
  private continuations = new Map<string, Play[]>();
  /** The positions passed while the player has followed the hints. Later hints avoid them. */
  private readonly trail = new Set<string>();

  /** A plan may get worse before it gets better, so a plan that was begun is continued. */
  advise(view: BoardView): { hints: Play[]; purposes: Purpose[]; moves_needed: number[] } {
    const continuation = this.continuations.get(view.columns.join(";"));
    if (!continuation) this.trail.clear();
    this.trail.add(positionKey(tableOf(view)));
    const plans = continuation?.length ? [continuation] : plansFor(view, this.trail);
    const hints: Play[] = [];
    const aims: [Purpose, number][] = [];
    this.continuations = new Map();
    for (const [first, ...rest] of plans) {
      const reached = first && apply(view, first).columns.join(";");
      if (!reached || this.continuations.has(reached)) continue;
      this.continuations.set(reached, rest);
      hints.push(first);
      aims.push(purposeOfPlan(view, [first, ...rest]));
    }
    const purposes = aims.map(([purpose]) => purpose);
    return { hints, purposes, moves_needed: aims.map(([, moves]) => moves) };
  }
}

/** Whether it is proven that no moves lead to a deal, a turned card or a complete run. */
export function isStuck(view: BoardView): boolean {
  const table = tableOf(view);
  const cards = cardCount(table);
  let effort = MAX_POSITIONS;
  if (view.stock.length > 0 || cards === 0) return false;
  if (isDeadlocked(table)) return true;
  for (const line of explore(table)) {
    if (effort-- === 0 || turnsACard(line.table) || cardCount(line.table) < cards) return false;
  }
  return true;
}

/** The winning moves, if every card is face up and a greedy search wins. */
export function certainFinish(view: BoardView): Move[] | null {
  if (view.stock.length > 0 || view.face_down.some(Boolean)) return null;
  const finish: Move[] = [];
  for (let table = tableOf(view); cardCount(table) > 0; ) {
    const [best] = improvements(table);
    if (!best) return null;
    finish.push(...best.moves);
    table = best.table;
  }
  return finish.length > 0 ? finish : null;
}
