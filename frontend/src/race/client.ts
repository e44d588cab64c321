/** A race's socket, and the state that it feeds. */

import { gettext } from "../i18n";
import { type ConnectionStatus, openSocket, type Socket } from "../net/socket";
import { Observable } from "../observable";
import type { RaceReply, RaceRequest, RoomPage } from "../protocol.generated";
import { errorText } from "../ui/errors";
import { toast } from "../ui/toast";
import { Draft } from "./chat-draft";
import { MuteList } from "./mute-list";
import { initialState, type RaceState, reduce } from "./state";

export class RaceClient extends Observable {
  state: RaceState;
  connection: ConnectionStatus = "connecting";
  readonly mutes = new MuteList(() => this.publish());
  readonly draft = new Draft();
  /** The nickname field's text, kept here so that it survives the start of the race. */
  nickname: string;

  private watched: number[] = [];
  /** Requests made before the socket has opened. The page is usable before then. */
  private readonly early: RaceRequest[] = [];

  private socket: Socket<RaceRequest>;

  constructor(
    readonly page: RoomPage,
    private readonly socketBelow: "" | "tv/" = "",
  ) {
    super();
    this.state = initialState(page.room, page.you);
    this.nickname = page.nickname ?? "";
    this.socket = this.connect(page.room.race.code);
  }

  /** Switches to another race in the same page. The state changes when that race answers. */
  moveTo(code: string): void {
    this.socket.close();
    this.watched = [];
    this.socket = this.connect(code);
  }

  private connect(code: string): Socket<RaceRequest> {
    return openSocket<RaceRequest, RaceReply>(`/ws/races/${code}/${this.socketBelow}`, {
      onMessage: (message) => {
        if (message.type === "error") {
          // The connection banner already shows this error.
          if (message.code !== "too_many_sockets") toast(errorText(message.code), "error");
          this.draft.allowAgain();
          return;
        }
        const lastOwnLine = this.lastOwnLine();
        const wasRacing = this.state.race.phase === "racing";
        this.state = reduce(this.state, message);
        if (this.lastOwnLine() > lastOwnLine) this.draft.confirm();
        // Ghosts jump to their finish when the race ends, so fetch their milestones for the chart.
        if (wasRacing && this.state.race.phase === "finished") this.socket.send({ type: "sync" });
        this.publish();
      },
      onStatus: (status) => {
        this.connection = status;
        for (const request of this.early.splice(0)) this.send(request);
        if (status === "reconnecting") this.draft.allowAgain();
        // The server forgets what a socket watched when it drops.
        if (status === "open" && this.watched.length) this.watch(this.watched);
        this.publish();
      },
    });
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

  now(): number {
    return this.socket.serverNow();
  }

  /** Returns false, and shows a toast, if the connection is down. */
  send(request: RaceRequest): boolean {
    if (this.connection === "connecting") {
      this.early.push(request);
      return true;
    }
    const sent = this.socket.send(request);
    if (!sent) toast(gettext("Not sent: there is no connection."), "error");
    return sent;
  }

  watch(seats: number[]): void {
    this.watched = seats;
    this.socket.send({ type: "watch", seats });
  }

  type(text: string): void {
    this.draft.text = text;
    this.publish();
  }

  private lastOwnLine(): number {
    const own = this.state.chat.filter(({ speaker }) => speaker === this.page.speaker);
    return own.at(-1)?.id ?? 0;
  }
}

export type RoomProps = { client: RaceClient };
