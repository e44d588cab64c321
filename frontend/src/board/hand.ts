/** What a player can do with the cards, whichever device asks for it. */

import { gettext } from "../i18n";
import { clearHint } from "./hint";
import { launch } from "./launch";
import { raise, render, renderMarks } from "./render";
import { bestTarget, cardsIn, gripRefusal, refusal } from "./rules";
import { isSqueezed } from "./scene";
import { beatOf, playableView, type Table } from "./state";
import type { BoardOptions, Play } from "./types";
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

export function pickUp(hand: Hand, from: number, count: number, dragged: boolean): boolean {
  const { table, voice } = hand;
  if (!table.view || !mayLift(hand, from, count)) return false;
  voice.hush();
  clearHint(table);
  table.grip = { from, count, dragged, aim: null };
  raise(table, cardsIn(table.view, from).slice(-count));
  if (dragged && table.fanned !== null) {
    table.fanned = null;
    render(table);
  } else renderMarks(table);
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
  table.shade.style.zIndex = String(++table.topZ);
  raise(table, cardsIn(view, column).slice(view.face_down[column]));
  render(table);
  return true;
}
