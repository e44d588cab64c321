import { gettext, interpolate, ngettext, pgettext } from "../i18n";
import { PlayerLink } from "../ui/badges";
import { CopyLink } from "../ui/copy-link";
import { formatClock } from "../ui/format";
import { Icon } from "../ui/icon";
import { naming } from "../ui/naming";
import { ProgressChart } from "./chart";
import { ChatPanel } from "./chat";
import type { RaceClient } from "./client";
import { splitsOf } from "./progress";
import { Rating, useRatingChanges } from "./ratings";
import { RematchButton, RematchNotice } from "./rematch";
import { Stakes } from "./stakes";
import { reasonFor } from "./standings";
import { type Racer, racersOf } from "./state";
import { SeedProof, Terms } from "./terms";
import { ordinal, outcomeText, placingRule, racerName } from "./words";
import "./results.css";

type Props = { client: RaceClient; racers: Racer[] };

function headline(racers: Racer[]) {
  const [winner, sharing] = racers.filter((racer) => racer.won);
  const you = racers.find((racer) => racer.yours);
  if (!winner) return gettext("Nobody won");
  if (you?.voided) return gettext("Your result was voided");
  if (you && you.place > 1) {
    return interpolate(gettext("You came %(place)s"), { place: ordinal(you.place) });
  }
  if (sharing) return gettext("It’s a tie");
  if (you?.won) return gettext("You won the race!");
  return naming(gettext("%(name)s wins"), { name: racerName(winner) });
}

function Placings({ client, racers }: Props) {
  const ratings = useRatingChanges(client.state.race);
  const measures = [gettext("Runs"), gettext("Cards turned"), gettext("Same-suit links")];
  return (
    <ol class="panel flush results-list" aria-label={gettext("Results")}>
      {racers.map((racer) => {
        const rating = ratings.get(racer.seat);
        const { best, moves, status } = racer.standing;
        const figures = [best[0], best[1], status === "won" ? "–" : best[2], moves];
        return (
          <li
            key={racer.seat}
            class={racer.yours ? `${racer.tint} you` : racer.tint}
            data-seat={racer.seat}
            data-place={racer.place}
          >
            <span class="standing-place">{racer.place}</span>
            <div class="results-who">
              <div class="row">
                <strong>
                  {racer.ghost ? (
                    <bdi>{racerName(racer)}</bdi>
                  ) : (
                    <PlayerLink player={racer.player} />
                  )}
                </strong>
                {racer.voided ? (
                  <span class="badge bad">{pgettext("racer", "Voided")}</span>
                ) : (
                  <span class={status === "won" ? "badge gold" : "badge"}>
                    {outcomeText(racer.standing)}
                  </span>
                )}
                {racer.absent && (
                  <span class="badge">{gettext("Missed the start: not rated")}</span>
                )}
                {rating && <Rating change={rating} />}
              </div>
              <p class="muted small results-reason">{reasonFor(racer, racers)}</p>
            </div>
            <dl>
              {[...measures, gettext("Moves")].map((label, index) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{figures[index]}</dd>
                </div>
              ))}
            </dl>
            <a
              class="button quiet square"
              href={`/games/${racer.game}/replay/`}
              aria-label={interpolate(gettext("Replay of %(name)s"), { name: racerName(racer) })}
            >
              <Icon name="play" />
            </a>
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
            <tr key={racer.seat} class={racer.tint}>
              <th scope="row">
                <span class="race-dot" /> <bdi>{racerName(racer)}</bdi>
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

function Series({ racers }: { racers: Racer[] }) {
  const people = racers.filter((racer) => !racer.ghost || racer.player.kind === "bot");
  const winners = people.filter((racer) => people.length === 2 || racer.series_wins > 0);
  if (people.reduce((wins, racer) => wins + racer.series_wins, 0) < 2) return null;
  return (
    <p class="row results-series">
      <Icon name="trophy" />
      <span class="muted">{pgettext("races won so far", "Series")}</span>
      {winners
        .sort((a, b) => b.series_wins - a.series_wins)
        .map((racer) => (
          <span key={racer.seat} class="badge">
            {naming(
              ngettext("%(name)s: %(count)s win", "%(name)s: %(count)s wins", racer.series_wins),
              { name: racerName(racer) },
            )}
          </span>
        ))}
    </p>
  );
}

function TheDeal({ client, racers }: Props) {
  const { race } = client.state;
  const deal = new URLSearchParams({ suits: String(race.suits), seed: race.seed ?? "" });
  const tables = race.ranked ? `/leaderboards/?suits=${race.suits}` : `/leaderboards/seed/?${deal}`;
  const yourGame = racers.find(
    ({ yours, voided, standing }) =>
      yours && !voided && standing.moves && standing.status !== "forfeited",
  )?.game;
  return (
    <section class="panel stack">
      <h2>{gettext("The deal")}</h2>
      <SeedProof race={race} />
      <div class="row">
        <a class="button small" href={`/play/new/?${deal}`}>
          {gettext("Practise this deal")}
        </a>
        <a class="button small" href={tables}>
          {gettext("Leaderboards")}
        </a>
      </div>
      {yourGame && (
        <>
          <p class="small">
            {gettext("Beat my run: send this link, and a friend races your ghost.")}
          </p>
          <CopyLink path={`/games/${yourGame}/race/`} label={gettext("Link to this ghost race")} />
        </>
      )}
    </section>
  );
}

export function Results({ client }: { client: RaceClient }) {
  const racers = racersOf(client.state);
  const { race, you } = client.state;
  return (
    <div class="race-sheet results">
      <RematchNotice client={client} />
      <div class="race-head results-head">
        <h1>{headline(racers)}</h1>
        <Terms race={race} />
        <div class="row results-actions">
          <RematchButton client={client} />
          <a class="button large" href={client.address("replay/")}>
            <Icon name="play" />
            {gettext("Watch the replay")}
          </a>
          {you.seat === null && race.rematch === null && (
            <a class="button large" href="/races/">
              {gettext("Find another race")}
            </a>
          )}
        </div>
      </div>
      <Series racers={racers} />
      <Placings client={client} racers={racers} />
      <Stakes client={client} />
      <p class="muted small">{placingRule()}</p>
      <section class="panel stack">
        <h2>{gettext("How the race went")}</h2>
        <ProgressChart racers={racers} nowMs={0} />
        <Splits racers={racers} />
      </section>
      <div class="race-columns">
        <section class="panel race-talk">
          <h2>{gettext("Chat")}</h2>
          <ChatPanel client={client} />
        </section>
        <TheDeal client={client} racers={racers} />
      </div>
    </div>
  );
}
