import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { createViewer } from "../board/viewer";
import type { SeatBoard } from "../protocol.generated";
import { preferences } from "../ui/preferences";
import { BoardPlayback } from "./board-playback";
import { markColour } from "./mark";
import type { Racer } from "./state";
import { showDelay } from "./table-delay";
import { racerName } from "./text";

/** A racer's table as the server shows it, and how far behind the racer that is. */
export function LiveBoard({ racer, board }: { racer: Racer; board: SeatBoard | undefined }) {
  const holder = useRef<HTMLDivElement>(null);
  const strip = useRef<HTMLParagraphElement>(null);
  const playback = useRef<BoardPlayback | null>(null);
  const [shownMoves, setShownMoves] = useState<number | null>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const label = racerName(racer);
    const viewer = createViewer(holder.current, { label, settings: preferences.get() });
    viewer.setGoal(racer.goal);
    const unsubscribe = preferences.subscribe(() => viewer.configure(preferences.get()));
    playback.current = new BoardPlayback((frame, motion) => {
      viewer.setView(frame.board, motion);
      setShownMoves(frame.moves);
    });
    return () => {
      unsubscribe();
      playback.current?.stop();
      viewer.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    if (board) playback.current?.take(board);
  }, [board]);
  const { moves } = racer.standing;
  useLayoutEffect(() => {
    if (strip.current && shownMoves !== null) showDelay(strip.current, shownMoves, moves);
  }, [shownMoves, moves]);
  return (
    <>
      {racer.delayed && (
        <p class="table-delay" ref={strip} style={{ "--tint": markColour(racer.mark) }} />
      )}
      <div class="live-board" ref={holder} />
    </>
  );
}
