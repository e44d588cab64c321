/** What a race's socket and an arena's share: the connection, the chat's draft, and a nickname. */

import { gettext } from "../i18n";
import { type ConnectionStatus, openSocket, type Socket } from "../net/socket";
import { Observable } from "../observable";
import type {
  ChatLine,
  ErrorCode,
  ErrorMessage,
  PlayerInfo,
  Pong,
  Probe,
  React,
  ReportLine,
  RoomPage,
  Say,
} from "../protocol.generated";
import { errorText } from "../ui/errors";
import { toast } from "../ui/toast";
import { Draft } from "./chat-draft";
import { MuteList } from "./mute-list";

export type Visitor = Pick<RoomPage, "speaker" | "csrf_token" | "nickname" | "nickname_error">;
type ChatRequest = Say | React | ReportLine;

export abstract class RoomClient<Request, News extends { type: string }> extends Observable {
  connection: ConnectionStatus = "connecting";
  readonly mutes = new MuteList(() => this.publish());
  readonly draft = new Draft();
  /** The nickname field's text, kept here so that it survives a change of stage. */
  nickname: string;

  /** Requests made before the socket has opened. The page is usable before then. */
  private readonly early: (Request | ChatRequest)[] = [];
  protected socket: Socket<Request | ChatRequest>;

  constructor(
    readonly page: Visitor,
    path: string,
  ) {
    super();
    this.nickname = page.nickname ?? "";
    this.socket = this.connect(path);
  }

  abstract get chat(): ChatLine[];
  protected abstract take(news: News): void;
  /** Sends again what the server forgets when a socket drops. */
  protected abstract onOpen(): void;

  /** The mark to show beside a speaker's name. */
  markOf(_player: PlayerInfo): number | undefined {
    return undefined;
  }

  protected refusalText(code: ErrorCode): string {
    return errorText(code);
  }

  protected connect(path: string): Socket<Request | ChatRequest> {
    return openSocket<Request | ChatRequest, News | ErrorMessage | Pong | Probe>(path, {
      onMessage: (message) => {
        if (message.type === "error") return this.refused((message as ErrorMessage).code);
        const lastOwnLine = this.lastOwnLine();
        this.take(message as News);
        if (this.lastOwnLine() > lastOwnLine) this.draft.confirm();
        this.publish();
      },
      onStatus: (status) => {
        this.connection = status;
        for (const request of this.early.splice(0)) this.send(request);
        if (status === "reconnecting") this.draft.allowAgain();
        if (status === "open") this.onOpen();
        this.publish();
      },
    });
  }

  private refused(code: ErrorCode): void {
    // The connection banner already shows this error.
    if (code !== "too_many_sockets") toast(this.refusalText(code), "error");
    this.draft.allowAgain();
  }

  now(): number {
    return this.socket.serverNow();
  }

  /** Returns false, and shows a toast, if the connection is down. */
  send(request: Request | ChatRequest): boolean {
    if (this.connection === "connecting") {
      this.early.push(request);
      return true;
    }
    const sent = this.socket.send(request);
    if (!sent) toast(gettext("Not sent: there is no connection."), "error");
    return sent;
  }

  type(text: string): void {
    this.draft.text = text;
    this.publish();
  }

  close(): void {
    this.socket.close();
  }

  private lastOwnLine(): number {
    return this.chat.filter(({ speaker }) => speaker === this.page.speaker).at(-1)?.id ?? 0;
  }
}

/** For components that serve races and arenas alike. */
export type AnyRoom = Pick<RoomClient<never, never>, keyof RoomClient<never, never>>;
export type AnyRoomProps = { client: AnyRoom };
