/** An arena's socket, and the state that it feeds. */

import { gettext } from "../i18n";
import type {
  ArenaPage,
  ArenaRequest,
  ArenaState,
  ArenaYou,
  Chat,
  ChatLine,
  ErrorCode,
} from "../protocol.generated";
import { withLines } from "../race/chat-lines";
import { RoomClient } from "../race/room-client";

type ArenaNews = ArenaState | ArenaYou | Chat;

export class ArenaClient extends RoomClient<ArenaRequest, ArenaNews> {
  arena: ArenaState;
  you: ArenaYou;
  private lines: ChatLine[] = [];

  constructor(
    override readonly page: ArenaPage,
    /** A big screen is shown what a stranger would see, and is never paired. */
    readonly socketBelow: "" | "tv/" = "",
  ) {
    super(page, `/ws/arenas/${page.arena.code}/${socketBelow}`);
    this.arena = page.arena;
    this.you = page.you;
    document.addEventListener("visibilitychange", () => this.sayWhetherAway());
  }

  get chat(): ChatLine[] {
    const removed = this.arena.removed_lines;
    const { blocked } = this.you;
    return this.lines.filter(
      ({ id, speaker }) => !removed.includes(id) && !blocked.includes(speaker),
    );
  }

  address(below = ""): string {
    return `/arenas/${this.arena.code}/${below}`;
  }

  protected take(news: ArenaNews): void {
    if (news.type === "arena") this.arena = news;
    else if (news.type === "you") this.you = news;
    else this.lines = withLines(this.lines, news.lines);
  }

  protected onOpen(): void {
    if (document.hidden) this.sayWhetherAway();
    if (this.arena.page > 1) this.socket.send({ type: "page", page: this.arena.page });
  }

  /** A phone that sleeps keeps its socket for a while, and must not be paired meanwhile. */
  private sayWhetherAway(): void {
    this.socket.send({ type: "away", away: document.hidden });
  }

  protected override refusalText(code: ErrorCode): string {
    if (code === "match_over") return gettext("This arena is over.");
    if (code === "not_seated") return gettext("You are not in this arena.");
    return super.refusalText(code);
  }
}

export type ArenaProps = { client: ArenaClient };
