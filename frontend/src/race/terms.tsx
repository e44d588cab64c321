import { RUNS } from "../board/cards";
import { gettext, interpolate, ngettext } from "../i18n";
import type { RaceInfo } from "../protocol.generated";
import { Button } from "../ui/buttons";
import { openFairShuffle } from "../ui/fair-shuffle";
import { formatDuration, gradeText, suitsText } from "../ui/format";
import { hasFixedRounds, type Racer } from "./state";
import { placingRule, racerName } from "./text";

function goalText({ goal, shared_start }: RaceInfo): string {
  if (goal === RUNS) {
    return shared_start
      ? gettext("The first to clear the table wins.")
      : gettext("One attempt each. The fastest to clear the table wins.");
  }
  return shared_start
    ? ngettext(
        "The first to line up King to Ace in one suit wins.",
        "The first to line up King to Ace %(count)s times wins.",
        goal,
      )
    : ngettext(
        "One attempt each. The fastest to line up King to Ace in one suit wins.",
        "One attempt each. The fastest to line up King to Ace %(count)s times wins.",
        goal,
      );
}

export function Terms({ race }: { race: RaceInfo }) {
  const facts = [
    suitsText(race.suits),
    formatDuration(race.time_limit_ms),
    race.rated && gettext("Counts for your rating"),
  ];
  return (
    <p class="race-terms">
      {goalText(race)} <span>{facts.filter(Boolean).join(" · ")}</span>
    </p>
  );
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
