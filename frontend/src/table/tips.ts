/** A few tips for a newcomer's first game. Each comes when it applies, and only once. */

import { afterPaint } from "../after-paint";
import { cardsIn, facesUp, hasUsefulMove, legalMoves, runLength } from "../board/rules";
import type { Board, BoardView, Tip } from "../board/types";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { withStorage } from "../storage";

const READ_KEY = "tips-read";

/** The most pressing tip that applies, and whose name is not in `read`. */
export function tipFor(view: BoardView, read: string[]): (Tip & { name: string }) | undefined {
  const columns = [...view.columns.keys()];
  const gap = columns.find((column) => cardsIn(view, column).length === 0);
  const mustDeal = gap === undefined && view.stock.length > 0 && !hasUsefulMove(view);
  const tips: [name: string, at: Tip["at"] | undefined, text: string][] = [
    ["deal", mustDeal ? "stock" : undefined, gettext("Nothing good to move? Tap to deal.")],
    ["move", legalMoves(view)[0]?.[1], gettext("Tap a card to put it on the next higher card.")],
    [
      "run",
      columns.find((column) => runLength(view, column) > 1),
      gettext("Build from King down to Ace in one suit. That’s a run."),
    ],
    ["gap", gap, gettext("An empty column takes any card.")],
    [
      "blocked",
      columns.find((column) => facesUp(view, column).length > runLength(view, column)),
      gettext("Cards that don’t follow on block the ones under them. Move them off."),
    ],
  ];
  const [name, at, text] =
    tips.find(([name, at]) => at !== undefined && !read.includes(name)) ?? [];
  return name && text && at !== undefined ? { name, at, text } : undefined;
}

/** A tip counts as read once the player has played on. Returns a function that stops the tips. */
export function showTips(client: GameClient, board: Board): () => void {
  const read = withStorage((storage) => storage.getItem(READ_KEY))?.split(" ") ?? [];
  let shown: { name: string; moves: number } | null = null;

  function refresh(): void {
    const { state, yours, settled } = client;
    const view = yours && state?.status === "playing" ? state.board : null;
    if (shown) {
      if (view && state?.moves === shown.moves) return;
      if (state?.moves !== shown.moves) read.push(shown.name);
      withStorage((storage) => storage.setItem(READ_KEY, read.join(" ")));
      shown = null;
      board.showTip(null);
    }
    // Until the server has answered, a card that has just turned has no face.
    const tip = view && settled && tipFor(view, read);
    if (!tip || !state) return;
    shown = { name: tip.name, moves: state.moves };
    board.showTip(tip);
  }

  afterPaint(refresh);
  return client.subscribe(() => afterPaint(refresh));
}
