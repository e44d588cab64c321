/**
 * Searches the positions that moves can reach without showing a new card. A column is a string of
 * card codes, and a card continues a run when its code is one less. All face-down cards share one
 * code, so no hint can depend on a hidden card.
 */
import { RUN_LENGTH, rankOf, SUITS, suitOf } from "../../board/cards";
import { facesUp } from "../../board/rules";
import type { BoardView, Move } from "../../board/types";

export type Table = readonly string[];

export interface Line {
  moves: Move[];
  table: Table;
}

/** The code of a face-down card. Its rank is 15, which fits with no other card. */
export const HIDDEN = "\xff";
export const RANK = 0x0f;

export function tableOf(view: BoardView): Table {
  const code = (face: string | null) =>
    face ? 16 * SUITS.indexOf(suitOf(face)) + rankOf(face) : HIDDEN.charCodeAt(0);
  return view.face_down.map(
    (hidden, column) =>
      HIDDEN.repeat(hidden) + String.fromCharCode(...facesUp(view, column).map(code)),
  );
}

/** Equal for tables that differ only in the order of their columns. */
export function positionKey(table: Table): string {
  return [...table].sort().join("\0");
}

export function turnsACard(table: Table): boolean {
  return table.some((column) => column.endsWith(HIDDEN));
}

function runLength(column: string): number {
  let start = column.length - 1;
  while (start > 0 && column.charCodeAt(start - 1) === column.charCodeAt(start) + 1) start--;
  return column ? column.length - start : 0;
}

/** The legal moves. Of several empty columns, only the first is tried. */
export function* moves(table: Table): Generator<Move> {
  const ranks = table.map((column) => column.charCodeAt(column.length - 1) & RANK);
  const gap = table.indexOf("");
  for (const [from, column] of table.entries()) {
    const run = runLength(column);
    for (const [to, rank] of ranks.entries()) {
      const count = rank - (ranks[from] ?? 0);
      if (count > 0 && count <= run) yield ["move", from, count, to];
    }
    for (let count = run; gap >= 0 && count > 0; count--) {
      if (count < column.length) yield ["move", from, count, gap];
    }
  }
}

export function extend({ moves: earlier, table }: Line, move: Move): Line {
  const [, from, count, to] = move;
  const [source, columns] = [table[from] ?? "", [...table]];
  const grown = table[to] + source.slice(-count);
  columns[to] = runLength(grown) === RUN_LENGTH ? grown.slice(0, -RUN_LENGTH) : grown;
  columns[from] = source.slice(0, -count);
  return { moves: [...earlier, move], table: columns };
}

/** One line to every table within reach, shortest first. A line stops when it turns a card. */
export function* explore(table: Table, avoiding: Iterable<string> = []): Generator<Line> {
  const known = new Set([positionKey(table), ...avoiding]);
  const frontier: Line[] = [{ moves: [], table }];
  for (const line of frontier) {
    for (const move of moves(line.table)) {
      const longer = extend(line, move);
      const key = positionKey(longer.table);
      if (known.has(key)) continue;
      known.add(key);
      yield longer;
      if (!turnsACard(longer.table)) frontier.push(longer);
    }
  }
}
