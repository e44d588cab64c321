import { gettext, ngettext } from "../i18n";
import type { ArenaState, LiveStanding } from "../protocol.generated";
import { formatDuration, suitsText } from "../ui/format";

/** Wins in a row, after which each win is worth double. */
const STREAK = 2;

export function isOnStreak({ streak }: LiveStanding): boolean {
  return streak >= STREAK;
}

export function pointsText(count: number): string {
  return ngettext("%(count)s point", "%(count)s points", count);
}

export function termsText({ suits, goal, starts_at, ends_at, called_off }: ArenaState): string {
  const duels = ngettext("Duels to %(count)s run", "Duels to %(count)s runs", goal);
  const length = called_off ? [] : [formatDuration(ends_at - starts_at)];
  return [suitsText(suits), duels, ...length].join(" · ");
}

export function streakText(standing: LiveStanding): string {
  if (isOnStreak(standing)) {
    return gettext("%(count)s wins in a row: each win is now worth 4", { count: standing.streak });
  }
  return standing.streak ? gettext("One more win, and your wins count double") : "";
}

export function rulesTexts(): string[] {
  return [
    gettext(
      "You race one rival at a time on the same deal, and get the next as soon as you are free. Join or pause whenever you like.",
    ),
    gettext(
      "A run is King down to Ace in one suit. If neither of you reaches the goal in time, whoever got further wins.",
    ),
    gettext(
      "A win is 2 points, and 4 after two wins in a row. It is 1 point against a bot, or a rival who made fewer than ten moves.",
    ),
    gettext("There are no hints, undo goes back only to the last new card, and no rating changes."),
  ];
}
