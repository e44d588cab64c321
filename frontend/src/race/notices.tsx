import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { playerName } from "../ui/format";
import { naming } from "../ui/naming";
import { lineText } from "./chat";
import type { RaceClient } from "./client";
import { type News, newsBetween } from "./news";
import type { RaceState } from "./state";
import { racerName } from "./words";

const SHOWN_MS = 3000;
const BETWEEN_LEADS_MS = 8000;

function newsText({ kind, racer }: News): VNode {
  const texts = {
    won: gettext("%(name)s has cleared the table!"),
    run: gettext("%(name)s completes run %(runs)s of 8"),
    stopped: gettext("%(name)s is stuck"),
    forfeited: gettext("%(name)s forfeited"),
    lead: racer.yours ? gettext("You take the lead") : gettext("%(name)s takes the lead"),
  };
  return naming(texts[kind], { name: racerName(racer), runs: racer.standing.best[0] });
}

/** A line that has just been said, as opposed to the backlog that comes on connecting. */
function freshLine({ arrival, mutes }: RaceClient, before: RaceState, after: RaceState) {
  const line = after.chat.at(-1);
  if (!line || line.id === before.chat.at(-1)?.id || after.chat.length > before.chat.length + 1) {
    return null;
  }
  return line.speaker === arrival.speaker || mutes.has(line.speaker) ? null : line;
}

/** One line at a time, over the felt and out of the cards' way. */
export function Notices({ client }: { client: RaceClient }) {
  const [notice, show] = useState<{ text: VNode; kind: string } | null>(null);
  useEffect(() => {
    let before = client.state;
    let quietUntil = 0;
    return client.subscribe(() => {
      const news = newsBetween(before, client.state);
      const line = freshLine(client, before, client.state);
      before = client.state;
      if (line) {
        const said = { name: playerName(line.player), text: lineText(line) };
        show({ kind: "chat", text: naming(gettext("%(name)s: %(text)s"), said) });
      } else if (news && (news.kind !== "lead" || performance.now() > quietUntil)) {
        quietUntil = performance.now() + (news.kind === "lead" ? BETWEEN_LEADS_MS : SHOWN_MS);
        show({ kind: news.kind, text: newsText(news) });
      }
    });
  }, [client]);
  useEffect(() => {
    const timer = setTimeout(() => show(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="race-notice" role="status">
      {notice && (
        <p key={notice.text} data-kind={notice.kind}>
          {notice.text}
        </p>
      )}
    </div>
  );
}
