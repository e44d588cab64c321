import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "../../board/types";
import "./win-sheet.css";

/** Puts its dialog at the table's edge, and has the win animation make room for it. */
export function WinSheet({ board, children }: { board: Board; children: ComponentChildren }) {
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const dialog = sheet.current?.closest("dialog");
    if (!dialog) return;
    const observer = new ResizeObserver(() => {
      const right = innerWidth - dialog.offsetLeft;
      const bottom = innerHeight - dialog.offsetTop;
      const isBeside = innerWidth > innerHeight;
      if (dialog.open) board.leaveRoom(isBeside ? { right, bottom: 0 } : { right: 0, bottom });
    });
    observer.observe(dialog);
    observer.observe(document.body);
    return () => {
      observer.disconnect();
      board.leaveRoom({ right: 0, bottom: 0 });
    };
  }, []);
  return (
    <div class="win-sheet" ref={sheet}>
      {children}
    </div>
  );
}
