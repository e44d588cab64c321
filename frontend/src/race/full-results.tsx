/** The details under the podium: every place and its reason, the chart, the replay and the deal. */

import { useState } from "preact/hooks";
import { RUNS } from "../board/cards";
import { gettext, pgettext } from "../i18n";
import type { RatingChange } from "../protocol.generated";
import { LinkButton } from "../ui/buttons";
import { CopyLink } from "../ui/copy-link";
import { Figure } from "../ui/figure";
import { formatClock } from "../ui/format";
import { Accuracies } from "./accuracies";
import { ProgressChart } from "./chart";
import type { RoomProps } from "./client";
import { isMatch } from "./finishers";
import { RacerName } from "./mark";
import { splitsOf } from "./milestones";
import { Rating } from "./ratings";
import { ReplayLink, reasonFor } from "./standings";
import { type Racer, racersOf } from "./state";
import { FairShuffle, Terms } from "./terms";
import { outcomeText, placingRule } from "./text";
import "./full-results.css";

type Ratings = { ratings: Map<number, RatingChange> };

function LinkedName({ racer: { player, mark, ghost } }: { racer: Racer }) {
  const name = <RacerName player={player} mark={mark} ghost={ghost} />;
  if (ghost || player.kind !== "account") return name;
  return <a href={`/players/${encodeURIComponent(player.name)}/`}>{name}</a>;
}

function Placings({ racers, ratings }: Ratings & { racers: Racer[] }) {
  return (
    <ol class="panel flush results-list" aria-label={gettext("Results")}>
      {racers.map((racer) => {
        const rating = ratings.get(racer.seat);
        const { best, moves, status } = racer.standing;

        return (
          <li
            key={racer.seat}
            class={racer.yours ? "you" : ""}
            data-seat={racer.seat}
            data-place={racer.place}
          >
            <span class="results-place">{racer.place}</span>
            <div class="results-who">
              <div class="row">
                <LinkedName racer={racer} />
                {racer.voided ? (
                  <span class="small bad-news">{pgettext("racer", "Voided")}</span>
                ) : (
                  <span class={status === "won" ? "small good-news" : "small muted"}>
                    {outcomeText(racer.standing)}
                  </span>
                )}
                {racer.absent && (
                  <span class="small muted">{gettext("Missed the start: not rated")}</span>
                )}
                {rating && <Rating change={rating} />}
              </div>
              <p class="muted small results-reason">{reasonFor(racer, racers)}</p>
            </div>
            <dl>
              <Figure label={gettext("Runs")}>{best[0]}</Figure>
              <Figure label={gettext("Cards turned")}>{best[1]}</Figure>
              <Figure label={gettext("Cards in sequence")}>
                {status === "won" ? "–" : best[2]}
              </Figure>
              <Figure label={gettext("Moves")}>{moves}</Figure>
            </dl>
            <ReplayLink racer={racer} />
          </li>
        );
      })}
    </ol>
  );
}

function Splits({ racers }: { racers: Racer[] }) {
  const rows = racers
    .map((racer) => ({ racer, splits: splitsOf(racer.milestones) }))
    .filter(({ splits }) => splits.length > 0);
  const runs = [...Array(Math.max(0, ...rows.map(({ splits }) => splits.length))).keys()];
  const fastest = runs.map((run) => Math.min(...rows.map(({ splits }) => splits[run] ?? Infinity)));
  if (rows.length === 0) return <p class="muted">{gettext("Nobody completed a run.")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="results-splits" tabIndex={0} aria-label={gettext("Time at each run")}>
      <table class="data-table">
        <thead>
          <tr>
            <th scope="col">{gettext("Time at each run")}</th>
            {runs.map((run) => (
              <th key={run} scope="col" class="number">
                {run + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ racer, splits }) => (
            <tr key={racer.seat}>
              <th scope="row">
                <RacerName {...racer} />
              </th>
              {runs.map((run) => {
                const ms = splits[run];
                return (
                  <td key={run} class={ms === fastest[run] ? "number fastest" : "number"}>
                    {ms === undefined ? "–" : formatClock(ms)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function TheDeal({ client, racers }: RoomProps & { racers: Racer[] }) {
  const { race } = client.state;
  const deal = new URLSearchParams({ suits: String(race.suits), seed: race.seed ?? "" });
  // Without `games`, the page may open on Strict, where no race counts.
  const tables = race.ranked
    ? `/leaderboards/?suits=${race.suits}&games=all`
    : `/leaderboards/seed/?${deal}`;
  const yourGame = racers.find(
    ({ yours, voided, standing }) =>
      yours && !voided && standing.moves && standing.status !== "forfeited",
  )?.game;
  return (
    <section class="panel stack">
      <h2>{gettext("The deal")}</h2>
      <div class="row">
        <LinkButton variant="small" href={`/play/new/?${deal}`}>
          {gettext("Practise this deal")}
        </LinkButton>
        {race.goal === RUNS && race.shared_start && (
          <LinkButton variant="small" href={tables}>
            {gettext("Leaderboards")}
          </LinkButton>
        )}
        <FairShuffle race={race} />
      </div>
      {yourGame && (
        <>
          <p class="small">
            {gettext("Send this link, and a friend can race a replay of your game.")}
          </p>
          <CopyLink path={`/games/${yourGame}/race/`} label={gettext("Link to this ghost race")} />
        </>
      )}
    </section>
  );
}

export function FullResults({ client, ratings }: RoomProps & Ratings) {
  const { race } = client.state;
  const racers = racersOf(client.state);
  const [opened, setOpened] = useState(false);
  return (
    <details class="more full-results" onToggle={() => setOpened(true)}>
      <summary>{isMatch(race) ? gettext("This round in full") : gettext("Full results")}</summary>
      <div class="stack">
        <div class="row spread">
          <Terms race={race} />
          <LinkButton icon="play" href={client.address("replay/")}>
            {gettext("Watch the replay")}
          </LinkButton>
        </div>
        {racers.length > 0 && <Placings racers={racers} ratings={ratings} />}
        <p class="muted small">{placingRule()}</p>
        {opened && racers.length > 0 && <Accuracies client={client} racers={racers} />}
        <section class="panel stack">
          <h2>{gettext("How the race went")}</h2>
          <ProgressChart racers={racers} nowMs={0} />
          <Splits racers={racers} />
        </section>
        <TheDeal client={client} racers={racers} />
      </div>
    </details>
  );
}
