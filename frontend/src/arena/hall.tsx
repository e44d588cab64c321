/** The arena's page whenever the visitor has no duel: before, between duels, and after. */

import { useState } from "preact/hooks";
import { gettext } from "../i18n";
import { LessonOffer, LessonWhileWaiting, useLesson } from "../lesson/offer";
import { ChatLog, Composer } from "../race/chat";
import { LinkBack } from "../race/club-link";
import { LinkButton } from "../ui/buttons";
import { CopyLink } from "../ui/copy-link";
import { formatMoment } from "../ui/format";
import { Template } from "../ui/fragment";
import type { ArenaProps } from "./client";
import { ArenaClock } from "./clock";
import { FeaturedDuel } from "./featured-duel";
import { More, Rules } from "./more";
import { openPlayerMenu } from "./player-menu";
import { ArenaPodium } from "./podium";
import { StandingsPanel } from "./standings";
import { termsText } from "./text";
import { type LastDuel, YourTurn } from "./your-turn";

type Props = ArenaProps & { last: LastDuel | null };

function Banner({ client, last }: Props) {
  const { arena } = client;
  const repeats = { day: gettext("Every day"), week: gettext("Every week") };
  return (
    <section class="arena-banner">
      <header>
        <h1>
          <bdi>{arena.name}</bdi>
        </h1>
        <p>
          {[termsText(arena), arena.repeat && repeats[arena.repeat]].filter(Boolean).join(" · ")}
        </p>
      </header>
      <ArenaClock client={client} />
      <div class="arena-action">
        <YourTurn client={client} last={last} />
      </div>
    </section>
  );
}

function Afterwards({ client }: ArenaProps) {
  const { next_at } = client.arena;
  return (
    <>
      <ArenaPodium client={client} />
      <div class="row centre">
        {next_at ? (
          <LinkButton variant="primary large" href={client.address("next/")}>
            {gettext("Next arena: %(when)s", { when: formatMoment(next_at) })}
          </LinkButton>
        ) : (
          <LinkButton variant="primary large" href="/arenas/">
            {gettext("Find another arena")}
          </LinkButton>
        )}
      </div>
    </>
  );
}

function Invitation({ client }: ArenaProps) {
  return (
    <section class="panel stack">
      <h2>{gettext("Invite your friends")}</h2>
      <CopyLink path={client.address()} label={gettext("Invitation link")} />
    </section>
  );
}

function Chat({ client }: ArenaProps) {
  const { standing, organiser } = client.you;
  const speaks = standing || organiser;
  if (!speaks && client.chat.length === 0) return null;
  return (
    <section class="panel race-chat arena-chat">
      <h2>{gettext("Chat")}</h2>
      <div class="chat">
        <ChatLog client={client} />
        {speaks && <Composer client={client} />}
      </div>
    </section>
  );
}

export function Hall({ client, last }: Props) {
  const { phase } = client.arena;
  const [chosen, choose] = useState<string | null>(null);
  const [learning, setLearning] = useLesson();
  const over = phase === "finished";
  if (learning) return <LessonWhileWaiting onClose={() => setLearning(false)} />;
  return (
    <div class="race-page arena-hall">
      <LinkBack to={client.page.club} />
      {over ? <Afterwards client={client} /> : <Banner client={client} last={last} />}
      {phase === "waiting" && <Template id="event-actions" />}
      {phase === "waiting" && <LessonOffer onClick={() => setLearning(true)} />}
      <div class="arena-columns">
        <StandingsPanel
          client={client}
          onChoose={(standing) => openPlayerMenu(client, standing, choose)}
        />
        <div class="stack">
          {phase === "running" && <FeaturedDuel client={client} chosen={chosen} />}
          {phase === "waiting" && <Invitation client={client} />}
          <Chat client={client} />
          {phase === "running" && <Invitation client={client} />}
          {!over && !client.you.standing?.duels && <Rules />}
          <More client={client} />
        </div>
      </div>
    </div>
  );
}
