/** The player's actions on the cards, shared by pointer and keyboard input. */

import { afterPaint } from "../after-paint";
import { gettext } from "../i18n";
import { anticipatePlay } from "./anticipation";
import { type Reach, showTargets } from "./drop-targets";
import { clearHint } from "./hint";
import { isSqueezed } from "./placement";
import { raise, raiseOverTargets, render, renderMarks, spotsIn } from "./render";
import { bestTarget, cardsIn, gripRefusal, refusal } from "./rules";
import { isAt, put } from "./sprite";
import { beatOf, playableView, type TableState } from "./state";
import type { BoardOptions, BoardView, Play } from "./types";
import type { Voice } from "./voice";

export interface PlayableTable extends TableState {
  voice: Voice;
  options: BoardOptions;
}

function shake(table: TableState, ids: number[]): void {
  const beat = beatOf(table);
  if (beat === 0) return;
  const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}%)`);
  for (const id of ids) table.sprites[id]?.element.animate({ transform }, beat * 1.3);
}

/** Drops the held cards back in place, and closes a fanned column. */
export function release(table: PlayableTable): void {
  if (!table.grip && table.fanned === null) return;
  table.grip = null;
  table.fanned = null;
  render(table);
}

export function releaseUnlessDragged(table: PlayableTable): void {
  if (!table.grip?.dragged) release(table);
}

/** Hands a legal play to the page, or explains why it is not legal. */
export function attempt(table: PlayableTable, play: Play): void {
  const view = playableView(table);
  if (!view) return;
  table.grip = null;
  table.fanned = null;
  const reason = refusal(view, play);
  if (reason) {
    table.voice.refuse(reason, play[0] === "deal" ? "stock" : play[3]);
    return;
  }
  table.voice.hush();
  anticipatePlay(table, view, play, table.options.onPlay);
}

/** Whether these cards can be picked up. If not, tells the player why. */
function mayLift(table: PlayableTable, from: number, count: number): boolean {
  const view = playableView(table);
  if (!view) return false;
  const reason = gripRefusal(view, from, count);
  if (!reason) return true;
  if (reason === "not_a_run") shake(table, cardsIn(view, from).slice(-count));
  table.voice.refuse(reason, from);
  return false;
}

/** Repaints invisibly on pointer down, so that the tap or drag that follows need not repaint. */
export function prepareMove(table: PlayableTable, { from, count }: Reach): void {
  const { view } = table;
  if (!view || table.fanned !== null || gripRefusal(view, from, count)) return;
  table.pressed = { from, count };
  raiseOverTargets(table, cardsIn(view, from).slice(-count));
  renderMarks(table);
}

/** Pulls the held cards out of their column at once, and highlights them a frame later. */
function showHeld(table: TableState, view: BoardView, from: number): void {
  for (const spot of spotsIn(table, view, from)) {
    const sprite = table.sprites[spot.id];
    if (sprite && !isAt(sprite, spot)) put(sprite, spot);
  }
  afterPaint(() => {
    const { grip, view, fanned } = table;
    if (!grip || !view) return;
    if (fanned === null) raiseOverTargets(table, cardsIn(view, grip.from).slice(-grip.count));
    renderMarks(table);
  });
}

export function pickUp(
  table: PlayableTable,
  from: number,
  count: number,
  dragged: boolean,
): boolean {
  const { view, hint, fanned, grip } = table;
  if (!view || !mayLift(table, from, count)) return false;
  table.voice.hush();
  clearHint(table);
  table.grip = { from, count, dragged, aim: null };
  if (!dragged) {
    showHeld(table, view, from);
    return true;
  }
  table.fanned = null;
  raiseOverTargets(table, cardsIn(view, from).slice(-count));
  if (hint || grip || fanned !== null || !table.pressed) render(table);
  else showTargets(table.dropTargets, null);
  return true;
}

export function sendToBest(table: PlayableTable, from: number, count: number): void {
  if (!table.view || !mayLift(table, from, count)) return;
  const to = bestTarget(table.view, from, count);
  if (to !== null) {
    attempt(table, ["move", from, count, to]);
    return;
  }
  release(table);
  shake(table, cardsIn(table.view, from).slice(-count));
  table.voice.say(gettext("There is nowhere to move this for now."), from);
}

/** Spreads a squeezed column over the table. Returns false if the column is not squeezed. */
export function fanOut(table: PlayableTable, column: number): boolean {
  const view = playableView(table);
  if (!view || !isSqueezed(view, table.layout, column)) return false;
  table.voice.hush();
  table.fanned = column;
  raiseOverTargets(table, []);
  table.shade.style.zIndex = String(++table.topZ);
  raise(table, cardsIn(view, column).slice(view.face_down[column]));
  render(table);
  return true;
}
