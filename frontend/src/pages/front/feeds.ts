/** Sources of positions for the showcase. A paused feed still shows one position. */
import type { Viewer } from "../../board/types";
import { openSocket, type Socket } from "../../net/socket";
import type { BoardView, RaceReply, RaceRequest, Recording } from "../../protocol.generated";
import { BoardPlayback, type Frame } from "../../race/board-playback";
import { showDelay } from "../../race/table-delay";
import { framesOf } from "../../replay/recording";

export interface Feed {
  setMoving(moving: boolean): void;
  close(): void;
}

const STEP_MS = { shortest: 400, longest: 2000, afterTheEnd: 5000 };

/** Shows the leader's table, through the big screen's socket: it takes no seat. */
export function liveFeed(code: string, viewer: Viewer, delayStrip: HTMLElement): Feed {
  let socket: Socket<RaceRequest> | undefined;
  let watched: number | undefined;
  let drawn: Frame | undefined;
  let drawnSeat = 0;
  let delayed = false;
  let moving = false;
  const movesMade = new Map<number, number>();
  const playback = new BoardPlayback((frame, motion) => {
    viewer.setView(frame.board, motion);
    drawn = frame;
    tellDelay();
  });

  function tellDelay(): void {
    if (delayed && drawn) showDelay(delayStrip, drawn.moves, movesMade.get(drawnSeat) ?? 0);
  }

  function close(): void {
    playback.stop();
    socket?.close();
    socket = undefined;
  }

  function open(): void {
    socket ??= openSocket<RaceRequest, RaceReply>(`/ws/races/${code}/tv/`, {
      onStatus(status) {
        if (status === "open") watched = undefined;
      },
      onMessage(message) {
        if (message.type === "room" && drawn === undefined) {
          viewer.setGoal(message.race.goal);
          delayed = message.race.delayed;
        }
        if (message.type !== "tick") return;
        for (const { seat, moves } of message.standings) movesMade.set(seat, moves);
        tellDelay();
        const [leader] = message.order;
        if (leader !== undefined && leader !== watched)
          socket?.send({ type: "watch", seats: [leader] });
        watched = leader;
        for (const board of message.boards) {
          drawnSeat = board.seat;
          playback.take(board);
          if (!moving) close();
        }
      },
    });
  }

  return {
    close,
    setMoving(wanted) {
      moving = wanted;
      if (moving || drawn === undefined) open();
      else close();
    },
  };
}

/** Loops a replay, shortening the player's long pauses. */
export function replayFeed(address: string, viewer: Viewer): Feed {
  const fetching = new AbortController();
  let frames: BoardView[] = [];
  let times: number[] = [];
  let step = 0;
  let moving = false;
  let timer: number | undefined;

  function draw(next: number): void {
    step = next;
    const frame = frames[step];
    if (frame) viewer.setView(frame, step ? "move" : "none");
    timer = undefined;
    goOn();
  }

  function goOn(): void {
    if (!moving || !frames.length) return;
    const next = (step + 1) % frames.length;
    const gap = (times[next] ?? 0) - (times[step] ?? 0);
    const wait = Math.min(Math.max(gap, STEP_MS.shortest), STEP_MS.longest);
    timer ??= window.setTimeout(() => draw(next), next ? wait : STEP_MS.afterTheEnd);
  }

  function stop(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  async function load(): Promise<void> {
    const response = await fetch(address, { signal: fetching.signal });
    const recording: Recording = await response.json();
    frames = framesOf(recording);
    times = [0, ...recording.actions.map(([at]) => at)];
    draw(0);
  }
  // A replay that cannot be fetched leaves the table empty.
  load().catch(() => {});

  return {
    setMoving(wanted) {
      moving = wanted;
      if (moving) goOn();
      else stop();
    },
    close() {
      fetching.abort();
      stop();
    },
  };
}
