import type { BoardView, DealRow, Move, Preferences, Purpose, Reason } from "../protocol.generated";

export type { BoardView, Move, Reason as Refusal };

/** An action whose outcome follows from the view alone, unlike an undo. */
export type Play = Move | DealRow;

export type Looks = Pick<Preferences, "felt" | "back" | "large_print" | "dimming" | "four_colour">;

/** The system's reduced-motion setting overrides `animation`. */
export type BoardSettings = Looks & Pick<Preferences, "sound" | "animation" | "left_handed">;

/**
 * How a new view arrives: cards travel from where they are ("move", the default), are dealt out
 * from the stock as at the start of a game ("deal"), or jump in silence ("none").
 */
export type Motion = "move" | "deal" | "none";

/** Widths in pixels, along two edges of a board. */
export interface Edges {
  right: number;
  bottom: number;
}

/** Words that point at a column or at the stock. */
export interface Tip {
  text: string;
  at: number | "stock";
}

/** Cards by id, and columns, whose last card or empty slot is meant. */
export interface Marks {
  cards: number[];
  columns: number[];
}

export interface ViewerOptions {
  settings: BoardSettings;
  /** The table's name for screen readers. */
  label?: string;
  /** What stays lit, whatever the view. */
  marks?: Marks;
  /** Writes each column's number above it, for a text that names them. */
  numbered?: boolean;
}

/** A table that is only looked at, as in a replay. It is silent, and takes no input. */
export interface Viewer {
  /** Shows any view. The last move, the sounds and the win are derived from the previous view. */
  setView(view: BoardView, motion?: Motion): void;
  configure(settings: BoardSettings): void;
  /** Sets how many runs win a sprint. Call it before the first view. */
  setGoal(runs: number): void;
  /** Points at a move or at the stock, until the cards next move; null clears it. */
  showHint(play: Play | null): void;
  destroy(): void;
}

export interface BoardOptions extends ViewerOptions {
  /**
   * The player asks for a move or deal that is legal in the current view. The board changes nothing
   * itself: call `setView(apply(view, play))` before returning, or the cards slide back.
   */
  onPlay(play: Play): void;
  /** Like `onPlay`, with the moves that take a stack of mixed suits. Without it, none can move. */
  onTransfer?(moves: Move[]): void;
  /** Whether a deal is for good. A key that deals must then be pressed twice. */
  dealIsFinal?(): boolean;
  /** Keyboard requests. The help sheet lists only the keys that have a callback. */
  onUndo?(): void;
  onRedo?(): void;
  onHint?(): void;
  /** Nothing is ever dealt here, so the help sheet leaves that key out. */
  noStock?: boolean;
  /** The page has no buttons to put in `controls`, so the cards take that room too. */
  noControls?: boolean;
  /** Extra letter keys. They override the board's own, and work while the board is locked. */
  shortcuts?: { key: string; meaning?: string; act(): void }[];
}

export interface Board extends Viewer {
  /** A flex row for the page's own buttons, which the board keeps beside the stock. */
  readonly controls: HTMLElement;
  /**
   * Starts the cards towards `view`, and calls `act` after that frame is painted, or at once if
   * they cannot start. As with `onPlay`, the cards slide back unless `act` sets a view.
   */
  anticipate(view: BoardView, act: () => void): void;
  /** Calls `act`, and shows each of these moves on the way to the view that it sets. */
  showSteps(moves: Move[], act: () => void): void;
  /** Also says the play's `purpose`, and how many `moves` that takes. */
  showHint(play: Play | null, purpose?: Purpose, moves?: number): void;
  /** Explains a refusal that came from the server, at the place where `play` aimed. */
  refuse(reason: Reason, play?: Play): void;
  /** Shows a short message on the table, and reads it out. */
  say(message: string): void;
  /** Shows a tip and reads it out. It stays until it is replaced, or null clears it. */
  showTip(tip: Tip | null): void;
  /** Shades every column but these. With none, nothing is shaded. */
  spotlight(columns: number[]): void;
  /** Hides every face and stops input, with `content` in the middle; null uncovers the table. */
  cover(content: Node | string | null): void;
  /** Stops or resumes input, leaving the cards in sight. */
  setLocked(locked: boolean): void;
  /** Resolves once the win animation has been seen whole, or at once if there is none. */
  celebration(): Promise<void>;
  /** Moves the win animation out of the way of something that covers the board's edge. */
  leaveRoom(edges: Edges): void;
  /** Opens the sheet that lists the controls. */
  showHelp(): void;
  focus(): void;
}
