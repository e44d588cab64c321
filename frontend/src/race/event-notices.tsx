import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RUNS } from "../board/cards";
import { gettext } from "../i18n";
import { useTimeout } from "../ui/hooks";
import { withNames } from "../ui/with-names";
import { lineText } from "./chat";
import type { RaceClient, RoomProps } from "./client";
import { eventBetween, type RaceEvent } from "./events";
import { nameOf, RacerMark } from "./mark";
import type { RaceState } from "./state";
import { racerName } from "./text";

const SHOWN_MS = 3000;
/** The least time since the previous notice, by kind, since screen readers read out every one. */
const AFTER_MS: Record<RaceEvent["kind"], number> = {
  won: 0,
  run: 0,
  stopped: 0,
  forfeited: 0,
  lead: 5000,
  passed: 5000,
  passing: 10_000,
};

function eventText({ kind, racer }: RaceEvent): VNode {
  const texts = {
    won:
      racer.goal < RUNS
        ? gettext("%(name)s has reached the goal!")
        : gettext("%(name)s has cleared the table!"),
    run: gettext("%(name)s completes run %(runs)s of %(goal)s"),
    stopped: gettext("%(name)s is stuck"),
    forfeited: gettext("%(name)s forfeited"),
    lead: racer.yours ? gettext("You take the lead") : gettext("%(name)s takes the lead"),
    passed: gettext("%(name)s has just passed you"),
    passing: gettext("You have passed %(name)s"),
  };
  const values = { runs: racer.standing.best[0], goal: racer.goal };
  return (
    <>
      <RacerMark {...racer} /> {withNames(texts[kind], { name: racerName(racer) }, values)}
    </>
  );
}

/** A chat line that has just been sent, as opposed to the backlog received on connecting. */
function freshLine({ page, mutes }: RaceClient, before: RaceState, after: RaceState) {
  const line = after.chat.at(-1);
  if (!line || line.id === before.chat.at(-1)?.id || after.chat.length > before.chat.length + 1) {
    return null;
  }
  return line.speaker === page.speaker || mutes.has(line.speaker) ? null : line;
}

/** Shows the latest event or chat line over the felt. */
export function EventNotices({ client }: RoomProps) {
  const [notice, show] = useState<{ text: VNode; kind: string } | null>(null);
  useEffect(() => {
    let before = client.state;
    let shownAt = -Infinity;
    return client.subscribe(() => {
      const event = eventBetween(before, client.state);
      const line = freshLine(client, before, client.state);
      before = client.state;
      if (line) {
        const text = withNames(
          gettext("%(name)s: %(text)s"),
          { name: nameOf(line.player) },
          { text: lineText(line) },
        );
        show({ kind: "chat", text });
      } else if (event && performance.now() - shownAt >= AFTER_MS[event.kind]) {
        shownAt = performance.now();
        show({ kind: event.kind, text: eventText(event) });
      }
    });
  }, [client]);
  useTimeout(() => show(null), SHOWN_MS, [notice]);
  return (
    <div class="race-notice" data-floating role="status">
      {notice && (
        <p key={notice.text} data-kind={notice.kind}>
          {notice.text}
        </p>
      )}
    </div>
  );
}
