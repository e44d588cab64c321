import { RUNS } from "../board/cards";
import { gettext, interpolate, ngettext } from "../i18n";
import type { RaceInfo } from "../protocol.generated";
import { Button } from "../ui/buttons";
import { openFairShuffle } from "../ui/fair-shuffle";
import { formatDuration, gradeText, suitsText } from "../ui/format";
import { hasFixedRounds, type Racer } from "./state";
import { placingRule, racerName } from "./text";

function termsTemplate(race: RaceInfo): string {
  if (!race.shared_start)
    return gettext("One try each with %(suits)s: %(goal)s fastest, within %(time)s.");
  if (race.rated)
    return gettext("A rated race with %(suits)s: be first to %(goal)s, within %(time)s.");
  return gettext("A friendly race with %(suits)s: be first to %(goal)s, within %(time)s.");
}

export function Terms({ race }: { race: RaceInfo }) {
  const goal =
    race.goal < RUNS
      ? ngettext("complete %(count)s run", "complete %(count)s runs", race.goal)
      : gettext("clear the table");
  const values = { goal, suits: suitsText(race.suits), time: formatDuration(race.time_limit_ms) };
  return <p class="race-terms">{interpolate(termsTemplate(race), values)}</p>;
}

export function HowItWorks({ race }: { race: RaceInfo }) {
  const known = !race.ranked && race.goal === RUNS && race.shared_start;
  const allowed = [
    race.fair_undo
      ? gettext("Undo goes back only to the last new card.")
      : gettext("Undo is unlimited."),
    race.hints ? gettext("Hints are allowed.") : gettext("There are no hints."),
    known ? gettext("This deal is known, so it counts as practice.") : "",
  ];
  return (
    <section class="small lobby-rules">
      <h2>{gettext("How it works")}</h2>
      <p>{placingRule()}</p>
      {hasFixedRounds(race) && (
        <p>
          {gettext(
            "Each round gives 1 point for playing, 1 for each rival placed behind you, and 1 for finishing.",
          )}
        </p>
      )}
      <p>
        {race.delayed
          ? gettext("Everyone gets the same deal, so you see only how far your rivals have got.")
          : gettext(
              "Everyone gets the same deal, so you see only the shape of your rivals’ tables.",
            )}{" "}
        {race.shared_start && spectatorRule(race)}
      </p>
      <p>
        {allowed.join(" ")} {gradeText(race.grade)}
      </p>
      <FairShuffle race={race} />
    </section>
  );
}

export function spectatorRule(race: RaceInfo): string {
  return race.delayed
    ? gettext(
        "Spectators see each table only as far as the cards that everyone still racing has seen.",
      )
    : gettext("Spectators see what each racer sees.");
}

/** Explains why delayed tables stand still, naming the racer if just one has yet to move. */
export function delayReason(racers: Racer[]): string {
  const playing = racers.filter(({ standing }) => standing.status === "playing");
  const [idle, ...more] = playing.filter(({ standing }) => standing.moves === 0);
  if (!idle || more.length) {
    return gettext("Standings are live. Tables play on once every racer has seen their cards.");
  }
  const text = gettext("Standings are live. Tables play on once %(name)s starts playing.");
  return interpolate(text, { name: racerName(idle) });
}

export function FairShuffle({ race }: { race: RaceInfo }) {
  return (
    <Button variant="small" icon="check" onClick={() => openFairShuffle(race, race.seed)}>
      {gettext("Fair shuffle")}
    </Button>
  );
}
