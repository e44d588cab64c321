import { element } from "../dom";
import { CARDS, COLUMNS, RUNS } from "./cards";
import { type ColumnTail, createDropTargets, type DropTargets } from "./drop-targets";
import { type Layout, layoutFor } from "./layout";
import { createSprite, type Sprite } from "./sprite";
import type { BoardSettings, BoardView, Edges, Marks, Move, Play } from "./types";

interface HeldCards extends ColumnTail {
  /** Dragged cards follow the pointer; those picked by keyboard stay in their column. */
  dragged: boolean;
  /** The column that they would drop on now. */
  aim: number | null;
}

export interface BoardState {
  root: HTMLElement;
  cards: HTMLElement;
  /** The outlines on the felt. */
  slots: { columns: HTMLElement[]; stock: HTMLElement; runs: HTMLElement[] };
  /** Darkens the table behind a fanned column. */
  shade: HTMLElement;
  dropTargets: DropTargets;
  controls: HTMLElement | null;
  sprites: Sprite[];
  settings: BoardSettings;
  layout: Layout;
  view: BoardView | null;
  /** How many runs win. */
  goal: number;
  covered: boolean;
  locked: boolean;
  /** Cards under the pointer, which a tap or a drag may be about to move. */
  pressed: ColumnTail | null;
  held: HeldCards | null;
  /** Cards that have started to move, and the callback that will tell the page. */
  anticipated: { cards: number[]; notify(view: BoardView): void } | null;
  /** The moves that lead to the next view, if it is several moves away. */
  steps: Move[];
  fanned: number | null;
  hint: Play | null;
  lastMoved: number[];
  /** Columns marked as the cause of a refusal. */
  refusedColumns: number[];
  /** If there are any, the other columns are shaded. */
  spotlit: number[];
  marked: Marks;
  /** How many cards the win animation has spread so far. */
  spread: number;
  spreadTimer: number;
  celebration: Promise<void>;
  /** The edges that the win animation keeps out of. */
  spreadClearOf: Edges;
  /** The highest z-index in use. A moving card takes the next, so it passes over all others. */
  topZ: number;
  /** When the cards now travelling will have landed, on the `performance.now()` clock. */
  landsAt: number;
  hideTimer: number;
  resizeTimer: number;
  lifetime: AbortController;
}

export function createBoardState(
  settings: BoardSettings,
  controls: HTMLElement | null,
): BoardState {
  const slot = (kind: string) => element("div", { class: `board-slot board-slot-${kind}` });
  const slots = {
    columns: Array.from({ length: COLUMNS }, () => slot("column")),
    stock: slot("stock"),
    runs: Array.from({ length: RUNS }, () => slot("run")),
  };
  const shade = element("div", { class: "board-shade", hidden: "" });
  const cards = element("div", { class: "board-cards", "aria-hidden": "true", inert: "" });
  const dropTargets = createDropTargets();
  cards.append(...slots.columns, slots.stock, ...slots.runs, shade, dropTargets.layer);
  return {
    root: element("div", { class: "board" }, cards),
    cards,
    slots,
    shade,
    dropTargets,
    controls,
    sprites: Array.from({ length: CARDS }, createSprite),
    settings,
    layout: layoutFor({ width: 0, height: 0, controlsHeight: null }),
    view: null,
    goal: RUNS,
    covered: false,
    locked: false,
    pressed: null,
    held: null,
    anticipated: null,
    steps: [],
    fanned: null,
    hint: null,
    lastMoved: [],
    refusedColumns: [],
    spotlit: [],
    marked: { cards: [], columns: [] },
    spread: 0,
    spreadTimer: 0,
    celebration: Promise.resolve(),
    spreadClearOf: { right: 0, bottom: 0 },
    topZ: 0,
    landsAt: 0,
    hideTimer: 0,
    resizeTimer: 0,
    lifetime: new AbortController(),
  };
}

/** The view as the player may see it now: on a covered table every card is face down. */
export function shownView({ view, covered }: BoardState): BoardView | null {
  return view && covered ? { ...view, face_down: view.columns.map((cards) => cards.length) } : view;
}

/** The view, or null if the player cannot act on it. */
export function playableView({ view, covered, locked }: BoardState): BoardView | null {
  return covered || locked ? null : view;
}

const TRAVEL_MS = { off: 0, fast: 120, normal: 190, slow: 320 };
const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** How long a card takes to travel; every other duration is a multiple of it. */
export function travelMsOf({ settings }: BoardState): number {
  return reducedMotion?.matches ? 0 : TRAVEL_MS[settings.animation];
}
