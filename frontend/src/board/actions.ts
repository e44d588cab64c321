/** The player's actions on the cards, shared by pointer and keyboard input. */

import { afterPaint } from "../after-paint";
import { gettext } from "../i18n";
import type { Announcer } from "./announcer";
import { anticipatePlay } from "./anticipation";
import { type ColumnTail, showTargets } from "./drop-targets";
import { clearHint } from "./hint";
import { isSqueezed } from "./placement";
import { raise, raiseOverTargets, render, renderHighlights, spotsIn } from "./render";
import { bestTarget, cardsIn, pickUpRefusal, refusal, runLength } from "./rules";
import { isAt, put } from "./sprite";
import { type BoardState, playableView, travelMsOf } from "./state";
import { tooFewColumnsText } from "./text";
import {
  emptyColumnsNeeded,
  isMixedStack,
  reachable,
  stackLength,
  transferMoves,
} from "./transfer";
import type { BoardOptions, BoardView, Move, Play, Refusal } from "./types";

export interface PlayableState extends BoardState {
  announcer: Announcer;
  options: BoardOptions;
}

function shake(state: BoardState, ids: number[]): void {
  const travelMs = travelMsOf(state);
  if (travelMs === 0) return;
  const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}%)`);
  for (const id of ids) state.sprites[id]?.element.animate({ transform }, travelMs * 1.3);
}

/** Drops the held cards back in place, and closes a fanned column. */
export function release(state: PlayableState): void {
  if (!state.held && state.fanned === null) return;
  state.held = null;
  state.fanned = null;
  render(state);
}

export function releaseUnlessDragged(state: PlayableState): void {
  if (!state.held?.dragged) release(state);
}

function transfers(state: PlayableState, view: BoardView, from: number, count: number): boolean {
  return Boolean(state.options.onTransfer) && isMixedStack(view, from, count);
}

export function mostToHold({ options }: PlayableState, view: BoardView, column: number): number {
  return options.onTransfer ? stackLength(view, column) : runLength(view, column);
}

function attemptTransfer(state: PlayableState, view: BoardView, transfer: Move): void {
  const [, from, , to] = transfer;
  const moves = transferMoves(view, transfer);
  if (moves) {
    state.announcer.hideNote();
    state.options.onTransfer?.(moves);
    if (state.view === view) render(state);
    return;
  }
  const needed = emptyColumnsNeeded(view, transfer);
  if (needed) state.announcer.refuse("not_a_run", to, tooFewColumnsText(needed));
  else state.announcer.refuse(to === from ? "same_column" : "wrong_rank", to);
}

/** Hands a legal play to the page, or explains why it is not legal. */
export function attempt(state: PlayableState, play: Play): void {
  const view = playableView(state);
  if (!view) return;
  state.held = null;
  state.fanned = null;
  if (play[0] === "move" && transfers(state, view, play[1], play[2])) {
    attemptTransfer(state, view, play);
    return;
  }
  const reason = refusal(view, play);
  if (reason) {
    state.announcer.refuse(reason, play[0] === "deal" ? "stock" : play[3]);
    return;
  }
  state.announcer.hideNote();
  anticipatePlay(state, view, play, state.options.onPlay);
}

function whyNotPickUp(
  state: PlayableState,
  view: BoardView,
  { from, count }: ColumnTail,
): Refusal | null {
  return transfers(state, view, from, count) ? null : pickUpRefusal(view, from, count);
}

/** Whether these cards can be picked up. If not, tells the player why. */
function mayPickUp(state: PlayableState, from: number, count: number): boolean {
  const view = playableView(state);
  if (!view) return false;
  const reason = whyNotPickUp(state, view, { from, count });
  if (!reason) return true;
  if (reason === "not_a_run") shake(state, cardsIn(view, from).slice(-count));
  state.announcer.refuse(reason, from);
  return false;
}

/** Repaints invisibly on pointer down, so that the tap or drag that follows need not repaint. */
export function prepareMove(state: PlayableState, { from, count }: ColumnTail): void {
  const { view } = state;
  if (!view || state.fanned !== null || whyNotPickUp(state, view, { from, count })) return;
  state.pressed = { from, count };
  raiseOverTargets(state, cardsIn(view, from).slice(-count));
  renderHighlights(state);
}

/** Pulls the held cards out of their column at once, and highlights them a frame later. */
function showHeld(state: BoardState, view: BoardView, from: number): void {
  for (const spot of spotsIn(state, view, from)) {
    const sprite = state.sprites[spot.id];
    if (sprite && !isAt(sprite, spot)) put(sprite, spot);
  }
  afterPaint(() => {
    const { held, view, fanned } = state;
    if (!held || !view) return;
    if (fanned === null) raiseOverTargets(state, cardsIn(view, held.from).slice(-held.count));
    renderHighlights(state);
  });
}

export function pickUp(
  state: PlayableState,
  from: number,
  count: number,
  dragged: boolean,
): boolean {
  const { view, hint, fanned, held } = state;
  if (!view || !mayPickUp(state, from, count)) return false;
  state.announcer.hideNote();
  clearHint(state);
  state.held = { from, count, dragged, aim: null };
  if (!dragged) {
    showHeld(state, view, from);
    return true;
  }
  state.fanned = null;
  raiseOverTargets(state, cardsIn(view, from).slice(-count));
  if (hint || held || fanned !== null || !state.pressed) render(state);
  else showTargets(state.dropTargets, null);
  return true;
}

export function sendToBest(state: PlayableState, from: number, count: number): void {
  const { view } = state;
  if (!view || !mayPickUp(state, from, count)) return;
  // A stack that has a place but cannot get there is told what it lacks.
  const lacksColumns = (to: number) =>
    transfers(state, view, from, count) && emptyColumnsNeeded(view, ["move", from, count, to]);
  const outOfReach = [...view.columns.keys()].filter(lacksColumns);
  const to =
    bestTarget(view, from, count, reachable(view, from, count)) ??
    outOfReach.find((column) => cardsIn(view, column).length > 0) ??
    outOfReach[0];
  if (to !== undefined) {
    attempt(state, ["move", from, count, to]);
    return;
  }
  release(state);
  shake(state, cardsIn(view, from).slice(-count));
  state.announcer.say(gettext("There is nowhere to move this for now."), from);
}

/** Spreads a squeezed column over the table. Returns false if the column is not squeezed. */
export function fanOut(state: PlayableState, column: number): boolean {
  const view = playableView(state);
  if (!view || !isSqueezed(view, state.layout, column)) return false;
  state.announcer.hideNote();
  state.fanned = column;
  raiseOverTargets(state, []);
  state.shade.style.zIndex = String(++state.topZ);
  raise(state, cardsIn(view, column).slice(view.face_down[column]));
  render(state);
  return true;
}
