/** Keyboard and screen-reader play: choose one column to pick up from, then another to drop on. */

import { ignoreHeldEnter } from "../dom";
import { gettext } from "../i18n";
import {
  attempt,
  fanOut,
  mostToHold,
  type PlayableState,
  pickUp,
  release,
  releaseUnlessDragged,
  sendToBest,
} from "./actions";
import type { Buttons } from "./buttons";
import { COLUMNS } from "./cards";
import { showHelp } from "./help";
import { type Command, commandFor, isLetter } from "./keys";
import { bestTarget, cardsIn, facesUp, fitsOn, refusal, runLength } from "./rules";
import { playableView } from "./state";
import { cardsName } from "./text";
import { reachable } from "./transfer";

/** Some mobile browsers do not count taps, so a second tap within this time is a double tap. */
const DOUBLE_TAP_MS = 400;
/** About as long as the note that asks for a second press. */
const CONFIRM_MS = 3500;
const NAVIGATION: (Command | null)[] = ["left", "right", "more", "fewer", "first", "last"];
const REPEATABLE: (Command | null)[] = [...NAVIGATION, "undo", "redo"];

function hold(state: PlayableState, from: number, count: number): void {
  const { view } = state;
  if (!view || !pickUp(state, from, count, false)) return;
  const cards = cardsName(view, cardsIn(view, from).slice(-count));
  state.announcer.announce(gettext("Holding %(cards)s.", { cards }));
}

/**
 * Picks up a column's run, or drops the cards that fit: all those held on an empty column, and on a
 * card those from the next rank down. The same column twice is a tap.
 */
function choose(state: PlayableState, column: number): void {
  const view = playableView(state);
  const { held } = state;
  if (!view || held?.dragged) return;
  if (!held) {
    if (state.fanned !== column) release(state);
    hold(state, column, Math.max(runLength(view, column), 1));
    return;
  }
  const { from } = held;
  const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);
  if (column === from) {
    const hasPlace = (count: number) =>
      bestTarget(view, from, count, reachable(view, from, count)) !== null;
    sendToBest(state, from, upTo(held.count).findLast(hasPlace) ?? held.count);
    return;
  }
  const fits = (count: number) =>
    fitsOn(facesUp(view, from).at(-count), facesUp(view, column).at(-1));
  const count = upTo(mostToHold(state, view, from)).find(fits);
  attempt(state, ["move", from, count ?? held.count, column]);
}

function adjust(state: PlayableState, column: number, change: number): void {
  const view = playableView(state);
  const { held } = state;
  if (!view || held?.dragged) return;
  if (!held) choose(state, column);
  else {
    const most = mostToHold(state, view, held.from);
    hold(state, held.from, Math.min(Math.max(held.count + change, 1), most));
  }
}

/** Whether a key belongs to something else on the page: a text field, a dialog, a menu. */
function isForAnotherControl(
  event: KeyboardEvent,
  command: Command | null,
  { root, held }: PlayableState,
): boolean {
  const { target } = event;
  if (event.defaultPrevented || document.querySelector("dialog:modal")) return true;
  if (!(target instanceof HTMLElement)) return false;
  // A replay's slider has no use for the digits and letters.
  const takesKeys = "input:not([type=range]), textarea, select, [role=menu]";
  if (target.isContentEditable || target.closest(takesKeys)) return true;
  return (
    !held && NAVIGATION.includes(command) && target !== document.body && !root.contains(target)
  );
}

export function listenToKeyboard(state: PlayableState, buttons: Buttons): void {
  const { options } = state;
  const { signal } = state.lifetime;
  let cursor = 0;
  let lastStockTap = Number.NEGATIVE_INFINITY;
  let dealAsked: { at: number; columns: string } | null = null;
  const goTo = (column: number) =>
    buttons.columns[(column + COLUMNS) % COLUMNS]?.focus({ preventScroll: true });
  const step = (by: number) =>
    goTo(document.activeElement === buttons.columns[cursor] ? cursor + by : cursor);

  const actions: Record<Extract<Command, string>, () => void> = {
    left: () => step(-1),
    right: () => step(1),
    first: () => goTo(0),
    last: () => goTo(COLUMNS - 1),
    more: () => adjust(state, cursor, 1),
    fewer: () => adjust(state, cursor, -1),
    cancel: () => release(state),
    fan: () => (state.fanned === null ? fanOut(state, cursor) : release(state)),
    deal() {
      const asks = options.dealIsFinal?.() && state.view && !refusal(state.view, ["deal"]);
      const [at, columns] = [performance.now(), JSON.stringify(state.view?.columns)];
      const confirms = dealAsked?.columns === columns && at - dealAsked.at < CONFIRM_MS;
      if (asks && !confirms) {
        dealAsked = { at, columns };
        state.announcer.say(gettext("Press again to deal."), "stock");
        return;
      }
      dealAsked = null;
      attempt(state, ["deal"]);
    },
    undo: () => options.onUndo?.(),
    redo: () => options.onRedo?.(),
    hint: () => {
      releaseUnlessDragged(state);
      options.onHint?.();
    },
    help: () => showHelp(state.root, options),
  };

  function onKey(event: KeyboardEvent): void {
    const shortcut = options.shortcuts?.find(({ key }) => isLetter(event, key));
    if (shortcut && !event.repeat && !isForAnotherControl(event, null, state)) shortcut.act();
    const command = shortcut ? null : commandFor(event);
    if (!command || isForAnotherControl(event, command, state)) return;
    if (command !== "help" && !playableView(state)) return;
    if (dealAsked && command !== "deal") {
      dealAsked = null;
      state.announcer.hideNote();
    }
    if (command === "cancel" && !state.held && state.fanned === null) return;
    event.preventDefault();
    if (event.repeat && !REPEATABLE.includes(command)) return;
    if (typeof command === "string") {
      actions[command]();
    } else {
      // Move the focus only if it is on a column, since a screen reader then reads the column out.
      if (document.activeElement === buttons.columns[cursor]) goTo(command.column);
      cursor = command.column;
      choose(state, command.column);
    }
  }

  function onStockClick(event: MouseEvent): void {
    const isTap = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
    const repeats = event.detail > 1 || (isTap && event.timeStamp - lastStockTap < DOUBLE_TAP_MS);
    lastStockTap = event.timeStamp;
    // A click leaves the focus on the stock, where a stray Enter or Space would deal.
    if (event.detail === 0) actions.deal();
    else if (!repeats) attempt(state, ["deal"]);
  }

  document.addEventListener("keydown", onKey, { signal });
  buttons.stock.addEventListener("click", onStockClick, { signal });
  buttons.stock.addEventListener("keydown", ignoreHeldEnter, { signal });
  for (const [column, button] of buttons.columns.entries()) {
    const onFocus = () => {
      cursor = column;
      for (const other of buttons.columns) other.tabIndex = other === button ? 0 : -1;
    };
    button.addEventListener("focus", onFocus, { signal });
    button.addEventListener("click", () => choose(state, column), { signal });
  }
}
