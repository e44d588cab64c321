/** What a player can do with the cards, whichever device asks for it. */

import { afterPaint } from "../after-paint";
import { gettext } from "../i18n";
import { clearHint } from "./hint";
import { launch } from "./launch";
import { lightUp, type Reach } from "./lights";
import { raise, raiseOverLights, render, renderMarks, spotsIn } from "./render";
import { bestTarget, cardsIn, gripRefusal, refusal } from "./rules";
import { isSqueezed } from "./scene";
import { isAt, put } from "./sprite";
import { beatOf, playableView, type Table } from "./state";
import type { BoardOptions, BoardView, Play } from "./types";
import type { Voice } from "./voice";

export interface Hand {
  table: Table;
  voice: Voice;
  options: BoardOptions;
}

function shake(table: Table, ids: number[]): void {
  const beat = beatOf(table);
  if (beat === 0) return;
  const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}%)`);
  for (const id of ids) table.sprites[id]?.element.animate({ transform }, beat * 1.3);
}

/** Lets go of the cards, which slide back, and closes the fan. */
export function release({ table }: Hand): void {
  if (!table.grip && table.fanned === null) return;
  table.grip = null;
  table.fanned = null;
  render(table);
}

/** The same when the player turns to something else, unless their hand is still on the cards. */
export function releaseUnlessDragged(hand: Hand): void {
  if (!hand.table.grip?.dragged) release(hand);
}

/** Hands a legal play to the page, or explains why it is not legal. */
export function attempt(hand: Hand, play: Play): void {
  const { table, voice } = hand;
  const view = playableView(table);
  if (!view) return;
  table.grip = null;
  table.fanned = null;
  const reason = refusal(view, play);
  if (reason) {
    voice.refuse(reason, play[0] === "deal" ? "stock" : play[3]);
    return;
  }
  voice.hush();
  launch(hand, view, play);
}

/** Whether these cards can be picked up. If not, the player is told why. */
function mayLift({ table, voice }: Hand, from: number, count: number): boolean {
  const view = playableView(table);
  if (!view) return false;
  const reason = gripRefusal(view, from, count);
  if (!reason) return true;
  if (reason === "not_a_run") shake(table, cardsIn(view, from).slice(-count));
  voice.refuse(reason, from);
  return false;
}

/** Does the repainting that a tap or a drag needs while the finger is still down. Nothing shows. */
export function prepareMove({ table }: Hand, { from, count }: Reach): void {
  const { view } = table;
  if (!view || table.fanned !== null || gripRefusal(view, from, count)) return;
  table.pressed = { from, count };
  raiseOverLights(table, cardsIn(view, from).slice(-count));
  renderMarks(table);
}

/** Pulls the held cards out of their column at once, and marks them a frame later. */
function showHeld(table: Table, view: BoardView, from: number): void {
  for (const spot of spotsIn(table, view, from)) {
    const sprite = table.sprites[spot.id];
    if (sprite && !isAt(sprite, spot)) put(sprite, spot);
  }
  afterPaint(() => {
    const { grip, view, fanned } = table;
    if (!grip || !view) return;
    if (fanned === null) raiseOverLights(table, cardsIn(view, grip.from).slice(-grip.count));
    renderMarks(table);
  });
}

export function pickUp(hand: Hand, from: number, count: number, dragged: boolean): boolean {
  const { table, voice } = hand;
  const { view, hint, fanned, grip } = table;
  if (!view || !mayLift(hand, from, count)) return false;
  voice.hush();
  clearHint(table);
  table.grip = { from, count, dragged, aim: null };
  if (!dragged) {
    showHeld(table, view, from);
    return true;
  }
  table.fanned = null;
  raiseOverLights(table, cardsIn(view, from).slice(-count));
  if (hint || grip || fanned !== null || !table.pressed) render(table);
  else lightUp(table.lights, null);
  return true;
}

/** Sends cards to the best column that takes them. */
export function sendToBest(hand: Hand, from: number, count: number): void {
  const { table, voice } = hand;
  if (!table.view || !mayLift(hand, from, count)) return;
  const to = bestTarget(table.view, from, count);
  if (to !== null) {
    attempt(hand, ["move", from, count, to]);
    return;
  }
  release(hand);
  shake(table, cardsIn(table.view, from).slice(-count));
  voice.say(gettext("There is nowhere to move this for now."), from);
}

/** Spreads a squeezed column out over the table. Returns false if it can be read as it is. */
export function fanOut({ table, voice }: Hand, column: number): boolean {
  const view = playableView(table);
  if (!view || !isSqueezed(view, table.layout, column)) return false;
  voice.hush();
  table.fanned = column;
  raiseOverLights(table, []);
  table.shade.style.zIndex = String(++table.topZ);
  raise(table, cardsIn(view, column).slice(view.face_down[column]));
  render(table);
  return true;
}
