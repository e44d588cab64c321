import { useLayoutEffect, useRef } from "preact/hooks";
import type { Viewer } from "../board/types";
import { createViewer } from "../board/viewer";
import type { SeatBoard } from "../protocol.generated";
import { preferences } from "../ui/preferences";

export function LiveBoard({
  board,
  label,
  goal,
}: {
  board: SeatBoard | undefined;
  label: string;
  goal: number;
}) {
  const holder = useRef<HTMLDivElement>(null);
  const viewer = useRef<Viewer | null>(null);
  const shownSeq = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const created = createViewer(holder.current, { label, settings: preferences.get() });
    created.setGoal(goal);
    const unsubscribe = preferences.subscribe(() => created.configure(preferences.get()));
    viewer.current = created;
    return () => {
      unsubscribe();
      created.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    if (!board) return;
    viewer.current?.setView(board.board, shownSeq.current === null ? "none" : "move");
    shownSeq.current = board.seq;
  }, [board]);
  return <div class="stand-board" ref={holder} />;
}
