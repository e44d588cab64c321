import { render } from "preact";
import { createBoard } from "../board/board";
import type { Board } from "../board/types";
import { appendDiv } from "../dom";
import { gettext } from "../i18n";
import { type Connect, GameClient } from "../net/game-client";
import { persistUnanswered } from "../net/stored-acts";
import type { GameSnapshot } from "../protocol.generated";
import { isNewcomer } from "../ui/page";
import { preferences } from "../ui/preferences";
import { BoardSync } from "./board-sync";
import { Commands } from "./commands";
import { Controls } from "./controls";
import { type Connected, type Exit, Overlay } from "./overlay";
import { StatusBar } from "./status-bar";
import { showTips } from "./tips";
import "./table.css";

interface TableOptions {
  /** Opens the connection to the server, or to the offline stand-in. */
  connect: Connect;
  /** Paints the table before the connection opens. */
  snapshot?: GameSnapshot;
  /** Where to draw the clock, moves and score. */
  statusBar: HTMLElement;
  /** Offered beside undo when no move is left. */
  exits: Exit[];
  /** The race's connection, whose problems the table's banner also shows. */
  room?: Connected;
  /** Offered while the connection is lost, if the browser has cached the offline page. */
  playOffline?(): void;
}

export interface GameTable {
  readonly client: GameClient;
  readonly commands: Commands;
  readonly board: Board;
  destroy(): void;
}

const ASSESS_AFTER_MS = 400;

/** Fills `container`, which must have a size. On someone else's game the table only watches. */
export function mountTable(container: HTMLElement, options: TableOptions): GameTable {
  const root = appendDiv(container, "game-table");
  const { statusBar } = options;
  const felt = appendDiv(root, "game-table-felt");
  const client = new GameClient(options.connect, options.snapshot);
  const board = createBoard(appendDiv(felt, "game-table-board"), {
    settings: preferences.get(),
    onPlay: (play) => commands.play(play),
    onTransfer: (moves) => commands.transfer(moves),
    dealIsFinal: () => Boolean(client.info?.rules.strict),
    shortcuts: [
      {
        key: "M",
        meaning: gettext("Move the rest of the stack"),
        act: () => commands.transfer(commands.restOfTransfer),
      },
    ],
    onUndo: () => commands.undo(),
    onRedo: () => commands.redo(),
    onHint: () => commands.hint(),
  });
  const overlay = appendDiv(felt, "game-table-overlay");
  const commands = new Commands(client, board);
  const boardSync = new BoardSync(client, commands, board);
  let assessing: number | undefined;

  function refresh(): void {
    const { state, yours } = client;
    boardSync.refresh();
    root.dataset.status = state?.status ?? "loading";
    root.dataset.seq = String(state?.seq ?? "");
    root.dataset.settled = String(client.settled);
    clearTimeout(assessing);
    const stockIsOut = state?.status === "playing" && state.board?.stock.length === 0;
    if (yours && stockIsOut && client.settled && !client.assessment) {
      assessing = window.setTimeout(() => client.assess(), ASSESS_AFTER_MS);
    }
  }

  render(<StatusBar client={client} />, statusBar);
  render(<Controls client={client} commands={commands} table={root} />, board.controls);
  render(
    <Overlay
      client={client}
      room={options.room}
      commands={commands}
      exits={options.exits}
      playOffline={options.playOffline}
    />,
    overlay,
  );
  persistUnanswered(client, (outcome) => commands.explain(outcome));
  const stopRefreshing = client.subscribe(refresh);
  refresh();
  const stopTips = isNewcomer() ? showTips(client, board) : undefined;

  const unsubscribe = preferences.subscribe(() => board.configure(preferences.get()));
  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || client.sync(), { signal });
  window.addEventListener(
    "beforeunload",
    (event) => {
      const { settled, connection } = client;
      if (!settled && connection !== "open" && connection !== "session-ended")
        event.preventDefault();
    },
    { signal },
  );

  return {
    client,
    commands,
    board,
    destroy() {
      listening.abort();
      unsubscribe();
      stopRefreshing();
      stopTips?.();
      clearTimeout(assessing);
      commands.stopFinishing();
      client.close();
      for (const mounted of [statusBar, board.controls, overlay]) render(null, mounted);
      board.destroy();
      root.remove();
    },
  };
}
