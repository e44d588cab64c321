/** Layout and display, shared by playable boards and read-only viewers. */

import { CARDS, RUN_LENGTH, RUNS } from "./cards";
import { type Change, changeBetween } from "./change";
import { clearHint } from "./hint";
import { layoutFor, STOCK_PACKETS } from "./layout";
import { applyLooks } from "./looks";
import { packetPoint, stockSpots } from "./placement";
import { placeSlots, render } from "./render";
import { cardsIn, gripRefusal, isWon } from "./rules";
import { playSound, prepareSound } from "./sound";
import { endTurn, put, showSide } from "./sprite";
import { beatOf, type TableState } from "./state";
import { changeCues, openingCues } from "./timing";
import type { BoardView, Motion } from "./types";

const SPREAD_AT_ONCE = 4;

/** Lays the board out for its size and settings. Returns whether the layout changed. */
export function fit(table: TableState): boolean {
  const { root, controls, settings } = table;
  applyLooks(root, settings);
  const layout = layoutFor({
    width: root.clientWidth,
    height: root.clientHeight,
    leftHanded: settings.left_handed,
    largePrint: settings.large_print,
    controlsHeight: controls?.offsetHeight ?? null,
  });
  if (JSON.stringify(layout) === JSON.stringify(table.layout)) return false;
  const columnsStay =
    layout.width === table.layout.width && layout.cardWidth === table.layout.cardWidth;
  // A rotation or resize invalidates the pointer's coordinates, so cancel the drag.
  if (!columnsStay && table.grip?.dragged) table.grip = null;
  table.layout = layout;
  placeSlots(table);
  render(table, 0);
  return true;
}

export function mount(table: TableState, container: HTMLElement, onResize: () => void): void {
  if (table.settings.sound) prepareSound();
  container.append(table.root);
  onResize();
  const observer = new ResizeObserver(onResize);
  observer.observe(table.root);
  table.lifetime.signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(table.spreadTimer);
    clearTimeout(table.restTimer);
    clearTimeout(table.reprintTimer);
    table.root.remove();
  });
}

export function setGoal(table: TableState, goal: number): void {
  table.goal = goal;
  for (const [run, slot] of table.slots.runs.entries()) slot.hidden = run >= goal;
}

/** Gathers every card face down on the stock, ready to be dealt out. */
function returnToStock(table: TableState, view: BoardView): void {
  const { layout } = table;
  const top = {
    ...packetPoint(layout, STOCK_PACKETS - 1),
    pile: "stock",
    up: false,
    face: null,
  } as const;
  const dealt = [...view.columns.flat(), ...view.runs.flat()].map((id) => ({ id, ...top }));
  for (const spot of [...stockSpots(view, layout), ...dealt]) {
    const sprite = table.sprites[spot.id];
    if (!sprite) continue;
    put(sprite, spot);
    endTurn(sprite);
    showSide(sprite, spot, layout, { duration: 0, delay: 0 });
  }
}

/** The win animation. It spreads a few cards at a time, to keep each frame's work small. */
function celebrate(table: TableState, cards: number, delay: number): void {
  table.spreadTimer = window.setTimeout(() => {
    const beat = beatOf(table);
    table.spread = Math.min(table.spread + SPREAD_AT_ONCE, cards);
    render(table, beat * 1.5);
    if (table.spread < cards) celebrate(table, cards, beat / 3);
  }, delay);
}

function soundOf(won: boolean, { step, gathered }: Change): void {
  if (step.kind !== "none") playSound(step.kind === "deal" ? "deal" : "move");
  if (gathered.length > 0) playSound(won ? "win" : "run");
}

/** Clears the held cards, hint and highlights that the new view makes obsolete. */
function forgetPlaces(
  table: TableState,
  before: BoardView | null,
  view: BoardView,
  change: Change | null,
): void {
  const { grip } = table;
  const heldIn = (shown: BoardView | null) =>
    String(grip && shown && cardsIn(shown, grip.from).slice(-grip.count));
  if (grip && (heldIn(before) !== heldIn(view) || gripRefusal(view, grip.from, grip.count))) {
    table.grip = null;
  }
  if (change?.step.kind === "none" && change.gathered.length === 0) return;
  clearHint(table);
  table.fanned = null;
  table.faulty = [];
  table.lastMoved =
    change?.step.kind === "move" && !change.gathered.length ? change.step.cards : [];
}

/** Shows a view. Returns its change from the previous view, or null for a game's first view. */
export function showView(table: TableState, view: BoardView, motion: Motion): Change | null {
  const before = table.view;
  const change = before && motion !== "deal" ? changeBetween(before, view) : null;
  const beat = motion === "none" ? 0 : beatOf(table);
  // A viewer of a sprint keeps showing the final position, without the win animation.
  const goal = table.controls ? table.goal : RUNS;
  const won = isWon(view, goal);
  const hasJustWon = won && !(before && isWon(before, goal));
  table.view = view;
  forgetPlaces(table, before, view, change);
  if (!won) {
    clearTimeout(table.spreadTimer);
    table.spread = 0;
  } else if (hasJustWon && (beat === 0 || !change)) table.spread = CARDS;

  if (motion === "deal" && beat > 0) {
    returnToStock(table, view);
    render(table, beat, openingCues(view, beat));
  } else if (change && beat > 0) {
    const busy = table.landsAt - performance.now();
    render(table, beat, changeCues(change, table.layout, beat, busy));
  } else {
    for (const sprite of table.sprites) endTurn(sprite);
    render(table, 0);
  }

  if (hasJustWon && table.spread === 0) {
    celebrate(table, view.runs.length * RUN_LENGTH, table.landsAt - performance.now());
  }
  if (table.settings.sound && motion === "deal") playSound("deal");
  else if (table.settings.sound && motion === "move" && change) soundOf(won, change);
  return change;
}
