/** Computes each card's position and look from a view and a layout. */

import { COLUMNS, RUN_LENGTH } from "./cards";
import type { Index } from "./face-metrics";
import {
  type Box,
  columnX,
  type Layout,
  type Point,
  runBox,
  STOCK_PACKETS,
  spacingIn,
} from "./layout";
import { cardsIn, runLength } from "./rules";
import type { BoardView, Edges } from "./types";

export interface Pose extends Point {
  angle?: number;
  scale?: number;
}

export interface Spot extends Pose {
  id: number;
  /** A column's number, or where else the card lies. */
  pile: number | "stock" | "runs" | "legs";
  up: boolean;
  /** Null if the card is face down or its face is not known yet. */
  face: string | null;
  dimmed?: boolean;
  /** Under a card that cannot move either. */
  deep?: boolean;
  /** The index size that the next card leaves room for. The default is the largest. */
  index?: Index | undefined;
  /** Fully covered by another card, so it is hidden once it has landed. */
  buried?: boolean;
}

function spacingOf(view: BoardView, layout: Layout, column: number) {
  const down = view.face_down[column] ?? 0;
  return spacingIn(layout, down, cardsIn(view, column).length - down);
}

/** Whether a column is packed so tightly that some faces cannot be read. */
export function isSqueezed(view: BoardView, layout: Layout, column: number): boolean {
  const { up, index } = spacingOf(view, layout, column);
  return up < index.step;
}

export function columnSpots(view: BoardView, layout: Layout, column: number): Spot[] {
  const cards = cardsIn(view, column);
  const down = view.face_down[column] ?? 0;
  const steps = spacingOf(view, layout, column);
  const firstMovable = cards.length - Math.max(runLength(view, column), 1);
  return cards.map((id, row) => {
    const up = row >= down;
    const offset = up ? down * steps.down + (row - down) * steps.up : row * steps.down;
    return {
      id,
      pile: column,
      x: columnX(layout, column),
      y: Math.round(layout.field.y + offset),
      up,
      face: up ? (view.faces[id] ?? null) : null,
      dimmed: up && row < firstMovable,
      deep: up && row < firstMovable - 1,
      index: row < cards.length - 1 ? steps.index : undefined,
    };
  });
}

/** Where these cards would lie if they were laid on a column. */
export function landingSpots(view: BoardView, layout: Layout, ids: number[], to: number): Spot[] {
  const columns = view.columns.with(to, [...cardsIn(view, to), ...ids]);
  return columnSpots({ ...view, columns }, layout, to).slice(-ids.length);
}

/** A column with its face-up cards spread over as many lanes as it takes to read them all. */
export function fannedSpots(view: BoardView, layout: Layout, column: number): Spot[] {
  const spots = columnSpots(view, layout, column);
  const faceUp = spots.filter((spot) => spot.up);
  const index = layout.indexes.at(-2) ?? layout.indexes[0];
  const { step } = index;
  const fitting = Math.max(Math.floor((layout.field.height - layout.cardHeight) / step), 0) + 1;
  const lanes = Math.min(Math.ceil(faceUp.length / fitting), COLUMNS);
  const perLane = Math.ceil(faceUp.length / lanes);
  const firstLane = Math.min(column, COLUMNS - lanes);
  for (const [row, spot] of faceUp.entries()) {
    spot.x = columnX(layout, firstLane + Math.floor(row / perLane));
    spot.y = Math.round(layout.field.y + (row % perLane) * step);
    spot.index = index;
  }
  return spots;
}

/** Where a packet of ten lies in the stock; packet 0 is the last to be dealt. */
export function packetPoint({ stock, cardWidth, leftHanded }: Layout, packet: number): Point {
  const spread = stock.width - cardWidth;
  const offset = (packet * spread) / (STOCK_PACKETS - 1);
  return { x: Math.round(stock.x + (leftHanded ? offset : spread - offset)), y: stock.y };
}

export function stockSpots(view: BoardView, layout: Layout): Spot[] {
  return view.stock.toReversed().map((id, index) => ({
    id,
    pile: "stock",
    ...packetPoint(layout, Math.floor(index / COLUMNS)),
    up: false,
    face: null,
    buried: (index + 1) % COLUMNS !== 0,
  }));
}

function runPoint(layout: Layout, run: number): Pose {
  const { x, y, width, height } = runBox(layout, run);
  const { cardWidth, cardHeight } = layout;
  return {
    x: x + (width - cardWidth) / 2,
    y: y + (height - cardHeight) / 2,
    scale: width / cardWidth,
  };
}

/** In the win animation, each run curls out from the middle like a spider's leg. */
function legPoint(layout: Layout, field: Box, run: number, legs: number, index: number): Pose {
  const { cardWidth, cardHeight } = layout;
  const along = index / (RUN_LENGTH - 1);
  const bearing = ((run + along * 0.9) / legs) * 2 * Math.PI;
  const reach = (side: number) => ((side - cardHeight * 1.2) / 2) * (0.3 + 0.7 * along);
  return {
    x: Math.round(field.x + (field.width - cardWidth) / 2 + Math.sin(bearing) * reach(field.width)),
    y: Math.round(
      field.y + (field.height - cardHeight) / 2 - Math.cos(bearing) * reach(field.height),
    ),
    angle: Math.round((bearing * 180) / Math.PI),
  };
}

/** The piles of completed runs, Kings on top, less the `spread` cards in the win animation. */
export function runPiles(view: BoardView, layout: Layout, spread: number, clear: Edges): Spot[][] {
  const { field } = layout;
  const stage = {
    ...field,
    width: Math.min(field.width, layout.width - clear.right - field.x),
    height: Math.min(field.height, layout.height - clear.bottom - field.y),
  };
  const spot = (id: number, pile: "runs" | "legs", pose: Pose): Spot => ({
    id,
    pile,
    up: true,
    face: view.faces[id] ?? null,
    ...pose,
  });
  return view.runs.flatMap((cards, run) => {
    const gone = Math.max(spread - run * RUN_LENGTH, 0);
    const [top, ...under] = cards.slice(gone);
    const point = runPoint(layout, run);
    return [
      [
        ...under.map((id) => ({ ...spot(id, "runs", point), buried: true })),
        ...(top === undefined ? [] : [spot(top, "runs", point)]),
      ],
      cards
        .slice(0, gone)
        .map((id, index) =>
          spot(id, "legs", legPoint(layout, stage, run, view.runs.length, index)),
        ),
    ];
  });
}

/** The topmost of these cards under a point. The gaps between columns count as card. */
export function spotAt(spots: Spot[], layout: Layout, { x, y }: Point): Spot | undefined {
  const slack = (layout.pitch - layout.cardWidth) / 2 + 1;
  return spots.findLast(
    (spot) =>
      x >= spot.x - slack &&
      x <= spot.x + layout.cardWidth + slack &&
      y >= spot.y &&
      y <= spot.y + layout.cardHeight,
  );
}
