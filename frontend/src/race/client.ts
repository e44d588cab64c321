/** A race's socket, and the state that it feeds. */

import type { ChatLine, PlayerInfo, RaceInfo, RaceRequest, RoomPage } from "../protocol.generated";
import { RoomClient } from "./room-client";
import { initialState, NO_SEAT, type RaceNews, type RaceState, reduce } from "./state";

type RacePage = Omit<RoomPage, "room" | "you">;

export class RaceClient extends RoomClient<RaceRequest, RaceNews> {
  /** Whether the room has arrived. Until then there is no `state`, and no `firstRace`. */
  loaded = false;
  state!: RaceState;
  firstRace!: RaceInfo;

  private watched: number[] = [];

  constructor(
    override readonly page: RacePage,
    code: string,
    private readonly socketBelow: "" | "tv/" = "",
  ) {
    super(page, `/ws/races/${code}/${socketBelow}`);
  }

  /** For a page that was served with its room, and so is loaded at once. */
  static of(page: RoomPage, socketBelow: "" | "tv/" = ""): RaceClient {
    const client = new RaceClient(page, page.room.race.code, socketBelow);
    client.take(page.room);
    client.take(page.you);
    return client;
  }

  get chat(): ChatLine[] {
    return this.loaded ? this.state.chat : [];
  }

  override markOf({ kind, name }: PlayerInfo): number | undefined {
    const { seats } = this.state;
    return seats.find(({ ghost, player }) => !ghost && player.kind === kind && player.name === name)
      ?.mark;
  }

  /** Switches to another race in the same page. The state changes when that race answers. */
  moveTo(code: string): void {
    this.socket.close();
    this.watched = [];
    this.socket = this.connect(`/ws/races/${code}/${this.socketBelow}`);
  }

  protected take(news: RaceNews): void {
    if (this.loaded) {
      const wasRacing = this.state.race.phase === "racing";
      this.state = reduce(this.state, news);
      // Ghosts jump to their finish when the race ends, so fetch their milestones for the chart.
      if (wasRacing && this.state.race.phase === "finished") this.socket.send({ type: "sync" });
    } else if (news.type === "room") {
      this.state = initialState(news, NO_SEAT);
      this.firstRace = news.race;
      this.loaded = true;
    }
  }

  protected onOpen(): void {
    if (this.watched.length) this.watch(this.watched);
  }

  /** The room's page, or one below it. */
  address(below = ""): string {
    return `/races/${this.state.race.code}/${below}`;
  }

  /** The match's URL, which always leads to the current round, or a page below it. */
  matchAddress(below = ""): string {
    const { match, code } = this.state.race;
    return `/matches/${match?.code ?? code}/${below}`;
  }

  watch(seats: number[]): void {
    this.watched = seats;
    this.socket.send({ type: "watch", seats });
  }
}

export type RoomProps = { client: RaceClient };
