import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../i18n";
import type { ChatLine, Reaction } from "../protocol.generated";
import { Button } from "../ui/buttons";
import { openDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { useSubscription } from "../ui/subscription";
import { toast } from "../ui/toast";
import type { RoomProps } from "./client";
import { nameOf, RacerName } from "./mark";
import { PostButton } from "./post-button";
import type { AnyRoom, AnyRoomProps } from "./room-client";
import { reactionTexts } from "./text";
import "./chat.css";

const MAX_LENGTH = 200;
const NEAR_THE_END_PX = 40;

export function lineText({ text, reaction }: ChatLine): string {
  return reaction ? reactionTexts()[reaction] : (text ?? "");
}

function openLineMenu(client: AnyRoom, line: ChatLine): void {
  openDialog(<RacerName player={line.player} />, (close) => {
    function mute(): void {
      client.mutes.set([line.speaker], true);
      close();
    }
    function report(): void {
      if (!client.send({ type: "report", line: line.id })) return;
      toast(gettext("Thank you. The moderators will see this message."));
      mute();
    }
    return (
      <>
        <p class="notice chat-quote">{lineText(line)}</p>
        <div class="dialog-actions">
          {line.text !== null && client.page.speaker !== null && (
            <Button variant="danger" onClick={report}>
              {gettext("Report and mute")}
            </Button>
          )}
          <Button variant="primary" onClick={mute}>
            {gettext("Mute")}
          </Button>
        </div>
      </>
    );
  });
}

function Line({ client, line }: AnyRoomProps & { line: ChatLine }) {
  const { player } = line;
  const name = nameOf(player);
  return (
    <div class="chat-line">
      <p>
        <strong>
          {line.spectator && <Icon name="eye" />}{" "}
          <RacerName player={player} mark={client.markOf(player)} />
        </strong>{" "}
        <bdi class={line.reaction ? "chat-text chat-reaction" : "chat-text"} translate>
          {lineText(line)}
        </bdi>
      </p>
      {line.speaker !== client.page.speaker && (
        <Button
          variant="quiet"
          aria-label={gettext("Mute or report %(name)s", { name })}
          icon="more"
          onClick={() => openLineMenu(client, line)}
        />
      )}
    </div>
  );
}

export function ChatLog({ client }: AnyRoomProps) {
  const { chat } = client;
  const log = useRef<HTMLDivElement>(null);
  const atTheEnd = useRef(true);
  const unmuted = chat.filter((line) => !client.mutes.has(line.speaker));
  const muted = chat.map((line) => line.speaker).filter((speaker) => client.mutes.has(speaker));
  useLayoutEffect(() => {
    if (atTheEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [unmuted.at(-1)?.id]);
  return (
    <div
      ref={log}
      class="chat-log"
      role="log"
      aria-label={gettext("Chat")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        atTheEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      }}
    >
      {chat.length === 0 && <p class="muted">{gettext("Nobody has said anything yet.")}</p>}
      {unmuted.map((line) => (
        <Line key={line.id} client={client} line={line} />
      ))}
      {muted.length > 0 && (
        <Button variant="quiet small" onClick={() => client.mutes.set(muted, false)}>
          {gettext("Unmute everyone here")}
        </Button>
      )}
    </div>
  );
}

export function Composer({ client }: AnyRoomProps) {
  const { draft } = client;
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const field = input.current;
    if (draft.interrupted) field?.focus({ preventScroll: true });
    draft.interrupted = false;
    return () => {
      draft.interrupted = draft.text !== "" && document.activeElement === field;
    };
  }, []);
  function say(event: Event): void {
    event.preventDefault();
    draft.send((text) => client.send({ type: "say", text }));
  }
  return (
    <form class="input-row" onSubmit={say}>
      <input
        ref={input}
        value={draft.text}
        maxLength={MAX_LENGTH}
        autocomplete="off"
        enterKeyHint="send"
        aria-label={gettext("Your message")}
        placeholder={gettext("Your message")}
        onInput={(event) => client.type(event.currentTarget.value)}
      />
      <Button type="submit" variant="square" aria-label={gettext("Send")} icon="next" />
    </form>
  );
}

function ChatInput({ client }: RoomProps) {
  const { race, you } = client.state;
  if (you.kicked) return null;
  if (client.page.speaker === null) {
    return (
      <PostButton client={client} action={client.address("talk/")} variant="small block">
        {gettext("Chat as a guest")}
      </PostButton>
    );
  }
  return (
    <>
      <div class="chat-reactions">
        {Object.entries(reactionTexts()).map(([reaction, text]) => (
          <Button
            key={reaction}
            onClick={({ detail: clicks }) =>
              clicks > 1 || client.send({ type: "react", reaction: reaction as Reaction })
            }
          >
            {text}
          </Button>
        ))}
      </div>
      {!race.delayed && <Composer client={client} />}
    </>
  );
}

export function ChatPanel({ client }: RoomProps) {
  useSubscription(client);
  return (
    <div class="chat">
      <ChatLog client={client} />
      <ChatInput client={client} />
    </div>
  );
}

export function ChatSection({ client }: RoomProps) {
  return (
    <section class="panel race-chat">
      <h2>{gettext("Chat")}</h2>
      <ChatPanel client={client} />
    </section>
  );
}
