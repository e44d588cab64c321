/** The end of a race: the podium, one thing to do next, and the rest folded away. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../i18n";
import { LinkButton } from "../ui/buttons";
import { NextRound } from "./between-rounds";
import { ChatSection } from "./chat";
import type { RoomProps } from "./client";
import { ClubLink } from "./club-link";
import { awaitsRound, isMatch } from "./finishers";
import { FullResults } from "./full-results";
import { JoinNext } from "./joining";
import { LateWinNotice } from "./late-win";
import { MatchTable, tableTitle } from "./match-table";
import { offersRematchSeat } from "./next-round-rules";
import { TieBreaks } from "./place-reasons";
import { Highlights, Podium } from "./podium";
import { HeldNotice, Rating, useRatingChanges } from "./ratings";
import { RematchButton, RematchNotice } from "./rematch";
import { UnratedNotice } from "./unrated-notice";
import "./results.css";

function NextStep({ client }: RoomProps) {
  const { race } = client.state;
  const { club, arena } = client.page;
  if (arena)
    return (
      <LinkButton variant="primary large" href={arena.path}>
        {gettext("Back to the arena")}
      </LinkButton>
    );
  // A club's next race is scheduled, so there is no rematch.
  if (club && !race.shared_start)
    return (
      <LinkButton variant="primary large" href={club.path}>
        {gettext("Back to the club")}
      </LinkButton>
    );
  if (!awaitsRound(race) && offersRematchSeat(client.state)) return <JoinNext client={client} />;
  if (!awaitsRound(race)) return <RematchButton client={client} />;
  if (race.rematch)
    return (
      <LinkButton variant="primary large" href={client.matchAddress()}>
        {gettext("Back to the match")}
      </LinkButton>
    );
  return (
    <>
      <JoinNext client={client} />
      <NextRound client={client} />
    </>
  );
}

/** Long standings start scrolled to show the player's row and the one after it. */
function TablePanel({ client }: RoomProps) {
  const { race, table, you } = client.state;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const own = panel.current?.querySelector<HTMLElement>(".you");
    if (!panel.current || !own) return;
    panel.current.scrollTop = own.offsetTop + 2 * own.offsetHeight - panel.current.clientHeight;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section ref={panel} class="panel results-table" tabIndex={0} aria-labelledby="table-title">
      <h2 id="table-title">{tableTitle(race)}</h2>
      <MatchTable rows={table} yourMark={you.mark} />
    </section>
  );
}

export function Results({ client }: RoomProps) {
  const { state } = client;
  const { race, you } = state;
  const { ratings, yoursHeld } = useRatingChanges(state);
  const yourRating = you.seat === null ? undefined : ratings.get(you.seat);
  return (
    <div class="race-page results" data-match={isMatch(race)}>
      <ClubLink client={client} />
      {!awaitsRound(race) && <RematchNotice client={client} />}
      <div class="results-top">
        <Podium state={state} />
        {isMatch(race) && <TablePanel client={client} />}
      </div>
      <LateWinNotice client={client} />
      {isMatch(race) && <TieBreaks rows={state.table} yourMark={you.mark} />}
      {yoursHeld && <HeldNotice />}
      {yourRating && (
        <p class="results-rating">
          {gettext("Your rating")} <Rating change={yourRating} />
        </p>
      )}
      <UnratedNotice client={client} />
      <Highlights state={state} />
      <div class="results-next">
        <NextStep client={client} />
      </div>
      <FullResults client={client} ratings={ratings} />
      <ChatSection client={client} />
    </div>
  );
}
