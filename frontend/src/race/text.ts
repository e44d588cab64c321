import type { VNode } from "preact";
import { RUNS } from "../board/cards";
import { gettext, interpolate, ngettext, pgettext } from "../i18n";
import type { RaceInfo, Reaction, SeatInfo, Standing } from "../protocol.generated";
import { formatClock, sprintText } from "../ui/format";
import { withNames } from "../ui/with-names";
import { nameOf } from "./mark";
import type { Gap } from "./placing";

export function racerName({ player, ghost }: Pick<SeatInfo, "player" | "ghost">): string {
  return nameOf(player, ghost);
}

export function ordinal(place: number): string {
  const language = document.documentElement.lang || "en";
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(place);
  const forms: Partial<Record<Intl.LDMLPluralRule, string>> = {
    one: pgettext("place", "%(place)sst"),
    two: pgettext("place", "%(place)snd"),
    few: pgettext("place", "%(place)srd"),
  };
  return interpolate(forms[form] ?? pgettext("place", "%(place)sth"), { place });
}

export function runsText(count: number): string {
  return ngettext("%(count)s run", "%(count)s runs", count);
}

/** The runs completed and, in a sprint, the goal. */
export function progressText({ best: [runs] }: Standing, goal: number): string {
  if (goal === RUNS) return runsText(runs);
  return interpolate(ngettext("%(runs)s/%(count)s run", "%(runs)s/%(count)s runs", goal), {
    runs,
  });
}

/** "Round 2 of 5", or empty if the match has no fixed number of rounds. */
export function roundText({ match }: RaceInfo): string {
  if (!match?.rounds || match.rounds === 1) return "";
  return gettext("Round %(round)s of %(rounds)s", { round: match.round, rounds: match.rounds });
}

/** The round's number and the sprint's goal, where they apply. */
export function roundAndGoal(race: RaceInfo): string[] {
  return [roundText(race), race.goal < RUNS ? sprintText(race.goal) : ""].filter(Boolean);
}

export function turnedText(count: number): string {
  return ngettext("%(count)s card turned", "%(count)s cards turned", count);
}

/** Short for `turnedText`, beside a count of runs or in a lead. */
export function cardsText(count: number): string {
  return ngettext("%(count)s card", "%(count)s cards", count);
}

export function secondsText(ms: number): string {
  const digits = { maximumFractionDigits: ms < 1000 ? 3 : 1 };
  const seconds = (ms / 1000).toLocaleString(document.documentElement.lang || "en", digits);
  return ms < 60_000 ? `${seconds}\u00a0s` : formatClock(ms);
}

/** How a game ended, or nothing while it goes on. */
export function outcomeText({ status, best_ms, moves }: Standing): string {
  if (status === "won") {
    return gettext("Finished in %(time)s", { time: formatClock(best_ms) });
  }
  if (status === "stopped") return pgettext("racer", "Stuck");
  if (status === "forfeited") return pgettext("racer", "Forfeited");
  if (status !== "timed_out") return "";
  return moves ? pgettext("racer", "Out of time") : pgettext("racer", "Did not play");
}

/** Where a racer stands against `name`, who is just ahead or just behind. */
export function gapText(gap: Gap, side: "ahead" | "behind", name: string, goal: number): VNode {
  const worded = (ahead: string, behind: string, margin = "") =>
    withNames(side === "ahead" ? ahead : behind, { name }, { margin });
  const by = (margin: string) =>
    worded(
      gettext("%(margin)s ahead of %(name)s"),
      gettext("%(name)s is %(margin)s ahead"),
      margin,
    );
  switch (gap.on) {
    case "tie":
      return withNames(gettext("Level with %(name)s"), { name });
    case "forfeit":
      return worded(gettext("%(name)s forfeited"), gettext("A forfeit places last"));
    case "finish":
      return goal < RUNS
        ? worded(gettext("Reached the goal"), gettext("%(name)s reached the goal"))
        : worded(gettext("Cleared the table"), gettext("%(name)s cleared the table"));
    case "sooner":
      return worded(
        gettext("As far as %(name)s, but %(margin)s sooner"),
        gettext("As far as %(name)s, but %(margin)s later"),
        secondsText(gap.ms),
      );
    case "time":
      return by(secondsText(gap.ms));
    case "runs":
      return by(runsText(gap.count));
    case "turned":
      return by(cardsText(gap.count));
    case "links":
      return worded(gettext("Just ahead of %(name)s"), gettext("%(name)s is just ahead"));
  }
}

export function placingRule(): string {
  return gettext(
    "The first to finish wins. The others are placed by their best position: most runs, then most hidden cards turned, then most cards in sequence in one suit, then who got there first.",
  );
}

export function reactionTexts(): Record<Reaction, string> {
  return {
    good_luck: gettext("Good luck!"),
    well_played: gettext("Well played!"),
    wow: gettext("Wow!"),
    oops: gettext("Oops!"),
    good_game: gettext("Good game!"),
  };
}
