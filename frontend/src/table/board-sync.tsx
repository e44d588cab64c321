import { render } from "preact";
import type { Board, BoardView } from "../board/types";
import { element } from "../dom";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { isFinal } from "../net/socket";
import { Button } from "../ui/buttons";
import type { Commands } from "./commands";

type Cover = "loading" | "waiting" | "paused" | "hidden";

/** Keeps the board showing the client's cards, or a cover that says why they are hidden. */
export class BoardSync {
  private shown: BoardView | null = null;
  private cover: Cover | null = null;
  private locked = false;

  constructor(
    private readonly client: GameClient,
    private readonly commands: Commands,
    private readonly board: Board,
  ) {}

  refresh(): void {
    const { state, info, yours, connection, won } = this.client;
    const cover = this.wanted();
    if (cover !== this.cover) {
      const resumed = this.cover === "paused";
      this.cover = cover;
      this.board.cover(cover && this.draw(cover));
      if (resumed && yours) this.board.focus();
    }
    // Lock once the connection is closed for good, since moves could never be stored.
    const locked = !yours || won || isFinal(connection) || state?.status !== "playing";
    if (locked !== this.locked) this.board.setLocked(locked);
    this.locked = locked;
    if (!state?.board || state.board === this.shown) return;
    const justDealt = state.seq === 0 && state.clock_ms < 3000;
    const opening = justDealt ? "deal" : "none";
    if (info && !this.shown) this.board.setGoal(info.goal);
    this.board.setView(state.board, this.shown ? "move" : opening);
    this.shown = state.board;
  }

  private wanted(): Cover | null {
    const { state } = this.client;
    if (!state) return "loading";
    if (state.status === "paused" || state.status === "waiting") return state.status;
    return state.board ? null : "hidden";
  }

  private draw(cover: Cover): Node {
    const text = {
      loading: gettext("Loading…"),
      waiting: gettext("Get ready…"),
      paused: gettext("Paused"),
      hidden: gettext("These cards are hidden for now."),
    };
    const content = element("div", { class: "game-table-cover" });
    render(
      <>
        <p>{text[cover]}</p>
        {cover === "paused" && this.client.yours && (
          <Button variant="large" icon="play" onClick={() => this.commands.send(["resume"])}>
            {gettext("Resume")}
          </Button>
        )}
      </>,
      content,
    );
    return content;
  }
}
