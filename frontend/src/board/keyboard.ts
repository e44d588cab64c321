/** Keyboard and screen-reader play: choose one column to pick up from, then another to drop on. */

import { gettext, interpolate } from "../i18n";
import {
  attempt,
  fanOut,
  type PlayableTable,
  pickUp,
  release,
  releaseUnlessDragged,
  sendToBest,
} from "./actions";
import type { Buttons } from "./buttons";
import { COLUMNS } from "./cards";
import { showHelp } from "./help";
import { type Command, commandFor, isLetter } from "./keys";
import { bestTarget, cardsIn, refusal, runLength } from "./rules";
import { playableView } from "./state";
import { cardsName } from "./words";

/** Some mobile browsers do not count taps, so a second tap within this time is a double tap. */
const DOUBLE_TAP_MS = 400;
const NAVIGATION: (Command | null)[] = ["left", "right", "more", "fewer", "first", "last"];
const REPEATABLE: (Command | null)[] = [...NAVIGATION, "undo", "redo"];

function lift(table: PlayableTable, from: number, count: number): void {
  const { view } = table;
  if (!view || !pickUp(table, from, count, false)) return;
  const cards = cardsName(view, cardsIn(view, from).slice(-count));
  table.voice.announce(interpolate(gettext("Holding %(cards)s."), { cards }));
}

/** Picks up a column's run, or drops as many held cards as fit. The same column twice is a tap. */
function choose(table: PlayableTable, column: number): void {
  const view = playableView(table);
  const { grip } = table;
  if (!view || grip?.dragged) return;
  if (!grip) {
    if (table.fanned !== column) release(table);
    lift(table, column, Math.max(runLength(view, column), 1));
    return;
  }
  const { from } = grip;

  const fits = (count: number) =>
    column === from
      ? bestTarget(view, from, count) !== null
      : !refusal(view, ["move", from, count, column]);
  const count = Array.from({ length: grip.count }, (_, index) => index + 1).findLast(fits);
  if (column === from) sendToBest(table, from, count ?? grip.count);
  else attempt(table, ["move", from, count ?? grip.count, column]);
}

function adjust(table: PlayableTable, column: number, change: number): void {
  const view = playableView(table);
  const { grip } = table;
  if (!view || grip?.dragged) return;
  if (!grip) choose(table, column);
  else
    lift(table, grip.from, Math.min(Math.max(grip.count + change, 1), runLength(view, grip.from)));
}

/** Whether a key belongs to something else on the page: a text field, a dialog, a menu. */
function isTaken(
  event: KeyboardEvent,
  command: Command | null,
  { root, grip }: PlayableTable,
): boolean {
  const { target } = event;
  if (event.defaultPrevented || document.querySelector("dialog:modal")) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.closest("input, textarea, select, [role=menu]"))
    return true;
  return (
    !grip && NAVIGATION.includes(command) && target !== document.body && !root.contains(target)
  );
}

export function listenToKeyboard(table: PlayableTable, buttons: Buttons): void {
  const { options } = table;
  const { signal } = table.lifetime;
  let cursor = 0;
  let lastStockTap = Number.NEGATIVE_INFINITY;
  const goTo = (column: number) =>
    buttons.columns[(column + COLUMNS) % COLUMNS]?.focus({ preventScroll: true });
  const step = (by: number) =>
    goTo(document.activeElement === buttons.columns[cursor] ? cursor + by : cursor);

  const actions: Record<Extract<Command, string>, () => void> = {
    left: () => step(-1),
    right: () => step(1),
    first: () => goTo(0),
    last: () => goTo(COLUMNS - 1),
    more: () => adjust(table, cursor, 1),
    fewer: () => adjust(table, cursor, -1),
    cancel: () => release(table),
    fan: () => (table.fanned === null ? fanOut(table, cursor) : release(table)),
    deal: () => attempt(table, ["deal"]),
    undo: () => options.onUndo?.(),
    redo: () => options.onRedo?.(),
    hint: () => {
      releaseUnlessDragged(table);
      options.onHint?.();
    },
    help: () => showHelp(table.root, options),
  };

  function onKey(event: KeyboardEvent): void {
    const shortcut = options.shortcuts?.find(({ key }) => isLetter(event, key));
    if (shortcut && !event.repeat && !isTaken(event, null, table)) shortcut.act();
    const command = shortcut ? null : commandFor(event);
    if (!command || isTaken(event, command, table)) return;
    if (command !== "help" && !playableView(table)) return;
    if (command === "cancel" && !table.grip && table.fanned === null) return;
    event.preventDefault();
    if (event.repeat && !REPEATABLE.includes(command)) return;
    if (typeof command === "string") {
      actions[command]();
    } else {
      // Move the focus only if it is on a column, since a screen reader then reads the column out.
      if (document.activeElement === buttons.columns[cursor]) goTo(command.column);
      cursor = command.column;
      choose(table, command.column);
    }
  }

  function onStockClick(event: MouseEvent): void {
    const isTap = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
    const repeats = event.detail > 1 || (isTap && event.timeStamp - lastStockTap < DOUBLE_TAP_MS);
    lastStockTap = event.timeStamp;
    if (!repeats) attempt(table, ["deal"]);
  }

  document.addEventListener("keydown", onKey, { signal });
  buttons.stock.addEventListener("click", onStockClick, { signal });
  for (const [column, button] of buttons.columns.entries()) {
    const onFocus = () => {
      cursor = column;
      for (const other of buttons.columns) other.tabIndex = other === button ? 0 : -1;
    };
    button.addEventListener("focus", onFocus, { signal });
    button.addEventListener("click", () => choose(table, column), { signal });
  }
}
