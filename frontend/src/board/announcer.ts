/** The board's messages: a visible note beside the cards, and a live log for screen readers. */

import { afterPaint } from "../after-paint";
import { element } from "../dom";
import { columnX, type Point } from "./layout";
import { placeNote } from "./note-placement";
import { render, spotsIn } from "./render";
import { cardsIn } from "./rules";
import { playSound } from "./sound";
import type { BoardState } from "./state";
import { refusalText } from "./text";
import type { BoardView, Play, Refusal } from "./types";

export type NotePosition = number | "stock" | "middle";
export type Announcer = ReturnType<typeof createAnnouncer>;

const LOG_LENGTH = 5;
const NOTE_HEIGHT = 72;

/** The middle of the note's top edge. It avoids the cards that the note is about, if it can. */
function anchorOf(state: BoardState, place: NotePosition): Point {
  const { layout, view } = state;
  const { stock, cardWidth, cardHeight, field } = layout;
  if (place === "stock")
    return { x: stock.x + stock.width / 2, y: field.y + field.height - NOTE_HEIGHT };
  if (place === "middle" || !view) return { x: layout.width / 2, y: layout.height * 0.62 };
  const end = spotsIn(state, view, place).at(-1)?.y ?? field.y;
  const below = end + cardHeight + 10;
  const y = below + NOTE_HEIGHT < layout.height ? below : end - NOTE_HEIGHT;
  return { x: columnX(layout, place) + cardWidth / 2, y };
}

/** Where a note about a play hides neither its cards nor their target. */
export function notePositionFor(view: BoardView, play: Play): NotePosition {
  if (play[0] === "deal") return "stock";
  const [, from, , to] = play;
  return cardsIn(view, from).length > cardsIn(view, to).length ? from : to;
}

export function createAnnouncer(state: BoardState) {
  const log = element("div", {
    class: "board-log visually-hidden",
    role: "log",
    "aria-live": "polite",
  });
  const note = element("p", { class: "board-note", "aria-hidden": "true", hidden: "" });
  state.root.append(note, log);
  let timer = 0;
  let stopPlacing: (() => void) | undefined;
  function stopTimers(): void {
    clearTimeout(timer);
    stopPlacing?.();
  }
  state.lifetime.signal.addEventListener("abort", stopTimers);

  function announce(message: string): void {
    if (!message) return;
    afterPaint(() => {
      log.append(element("p", {}, message));
      if (log.childElementCount > LOG_LENGTH) log.firstElementChild?.remove();
    });
  }

  function hideNote(): void {
    if (note.hidden) return;
    stopTimers();
    note.hidden = true;
    if (state.refusedColumns.length === 0) return;
    state.refusedColumns = [];
    render(state);
  }

  /** Shows a note and reads it out. `preamble` is for screen readers only. */
  function say(message: string, place: NotePosition, preamble?: string): void {
    const { x, y } = anchorOf(state, place);
    // Shift the note left in proportion to its position, so that it stays over the columns.
    const { field } = state.layout;
    const share = Math.min(Math.max((x - field.x) / field.width, 0), 1);
    Object.assign(note.style, {
      left: `${field.x + share * field.width}px`,
      translate: `${-100 * share}%`,
    });
    note.textContent = message;
    note.hidden = false;
    announce(preamble ? `${preamble} ${message}` : message);
    stopTimers();
    stopPlacing = placeNote(note, state.root, y);
    timer = window.setTimeout(hideNote, 2500 + 40 * message.length);
  }

  function refuse(reason: Refusal, place: NotePosition, text = refusalText(reason)): void {
    const columns = state.view?.columns ?? [];
    const gaps = [...columns.keys()].filter((column) => columns[column]?.length === 0);
    state.refusedColumns = reason === "empty_column" ? gaps : [];
    render(state);
    say(text, place);
    if (state.settings.sound) playSound("refusal");
  }

  return { announce, say, refuse, hideNote };
}
