import { useLayoutEffect, useRef } from "preact/hooks";
import { createTracker } from "../board/tracker";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { openDialog } from "../ui/dialog";
import { preferences } from "../ui/preferences";

function Tracker({ client }: { client: GameClient }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const tracker = createTracker(holder.current);
    const refresh = () => {
      const { state, info } = client;
      if (state?.board && info) tracker.setView(state.board, info.suits);
    };
    const unsubscribe = client.subscribe(refresh);
    refresh();
    return () => {
      unsubscribe();
      tracker.destroy();
    };
  }, [client]);
  return (
    <div
      ref={holder}
      class={preferences.get().four_colour ? "is-four-colour" : undefined}
      translate={false}
    />
  );
}

export function openTracker(client: GameClient): void {
  openDialog(gettext("Unseen cards"), () => <Tracker client={client} />);
}
