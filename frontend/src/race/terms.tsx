import { gettext, pgettext } from "../i18n";
import type { RaceInfo } from "../protocol.generated";
import { GradeBadge } from "../ui/badges";
import { formatDuration, suitsText } from "../ui/format";

export function Terms({ race }: { race: RaceInfo }) {
  return (
    <div class="row race-terms">
      <span class={race.rated ? "badge gold" : "badge"}>
        {race.rated ? pgettext("race", "Rated") : pgettext("race", "Friendly")}
      </span>
      <span class="badge">{suitsText(race.suits)}</span>
      <span class="badge">{formatDuration(race.time_limit_ms)}</span>
      <span class="badge">{race.fair_undo ? gettext("Fair undo") : gettext("Free undo")}</span>
      <span class="badge">{race.hints ? gettext("Hints allowed") : gettext("No hints")}</span>
      <span class="badge">
        {race.ranked ? gettext("Secret seed") : gettext("Known seed: practice")}
      </span>
      <GradeBadge grade={race.grade} />
    </div>
  );
}

export function spectatorRule({ rated }: RaceInfo): string {
  return rated
    ? gettext("Spectators see a card only once everyone still racing has seen it.")
    : gettext("Spectators see what each racer sees.");
}

/** The fingerprint is shown before the race, so that the seed can be checked against it after. */
export function SeedProof({ race }: { race: RaceInfo }) {
  return (
    <dl class="race-proof">
      {race.seed !== null && (
        <>
          <dt>{gettext("Seed")}</dt>
          <dd>
            <code data-figure="seed">{race.seed}</code>
          </dd>
        </>
      )}
      <dt>{gettext("Fingerprint of the seed (SHA-256)")}</dt>
      <dd>
        <code data-figure="fingerprint">{race.fingerprint}</code>
      </dd>
    </dl>
  );
}
