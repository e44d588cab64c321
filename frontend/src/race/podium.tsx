import type { ComponentChildren } from "preact";
import { gettext, ngettext } from "../i18n";
import type { Highlight, RaceInfo } from "../protocol.generated";
import { formatClock } from "../ui/format";
import { Icon } from "../ui/icon";
import { prefersReducedMotion } from "../ui/preferences";
import { withNames } from "../ui/with-names";
import { endsMatch, type Finisher, finishersOf, isMatch, podiumOf } from "./finishers";
import { Mark, RacerName } from "./mark";
import { PlaceReason } from "./place-reasons";
import type { RaceState } from "./state";
import { ordinal, roundText, runsText, secondsText, turnedText } from "./text";
import "./podium.css";

const MAX_PER_STEP = 3;
const CONFETTI = 24;

type Props = { state: RaceState };

/** An open-ended match has no total, so its title is just the round's number. */
export function roundTitle(race: RaceInfo): string {
  const round = race.match?.round ?? 1;
  return roundText(race) || gettext("Round %(round)s", { round });
}

export function andMoreText(count: number): string {
  return ngettext("and %(count)s more", "and %(count)s more", count);
}

function winnerTexts(race: RaceInfo): [yours: string, theirs: string] {
  if (endsMatch(race)) return [gettext("You won the match!"), gettext("%(name)s wins the match")];
  if (isMatch(race)) return [gettext("You won the round!"), gettext("%(name)s wins the round")];
  return [gettext("You won the race!"), gettext("%(name)s wins")];
}

function withRacer({ player, ghost = false }: Finisher, template: string) {
  return withNames(template, { name: <RacerName player={player} ghost={ghost} /> });
}

function headline(race: RaceInfo, finishers: Finisher[]) {
  const [winner, sharing] = finishers.filter(({ place, points }) => place === 1 && points > 0);
  const you = finishers.find(({ yours }) => yours);
  if (!winner) return gettext("Nobody won");
  if (you?.voided) return gettext("Your result was voided");
  if (you && you.place > 1) {
    return gettext("You came %(place)s", { place: ordinal(you.place) });
  }
  if (sharing) return gettext("It’s a tie");
  const [yours, theirs] = winnerTexts(race);
  return winner.yours ? yours : withRacer(winner, theirs);
}

function resultText({ standing, points }: Finisher): string {
  if (!standing) return ngettext("%(count)s point", "%(count)s points", points);
  if (standing.status === "won") return formatClock(standing.best_ms);
  const [runs, turned] = standing.best;
  return runs ? runsText(runs) : turnedText(turned);
}

function Step({ place, sharing }: { place: number; sharing: Finisher[] }) {
  const shown = [...sharing].sort((a, b) => +b.yours - +a.yours).slice(0, MAX_PER_STEP);
  const unshown = sharing.length - shown.length;
  return (
    <li data-step={place} data-shared={sharing.length > 1}>
      {shown.map(({ mark, player, ghost = false }) => (
        <RacerName key={mark} player={player} mark={mark} ghost={ghost} />
      ))}
      {unshown > 0 && <span class="muted">{andMoreText(unshown)}</span>}
      <p class="podium-block">
        <strong>{ordinal(place)}</strong> {shown[0] && resultText(shown[0])}
      </p>
    </li>
  );
}

function Confetti({ mark }: { mark: number }) {
  return (
    <div class="podium-confetti">
      {Array.from({ length: CONFETTI }, (_, piece) => (
        <span key={piece} style={{ "--across": piece / CONFETTI, "--turn": (piece * 7) % 11 }}>
          <Mark mark={mark} />
        </span>
      ))}
    </div>
  );
}

function highlightWords({ feat, figure }: Highlight, rival: Finisher, ofMatch: boolean) {
  switch (feat) {
    case "first_run":
      return {
        icon: "bolt",
        title: ofMatch ? gettext("Quickest first run") : gettext("First run"),
        detail: gettext("in %(time)s", { time: formatClock(figure) }),
      } as const;
    case "comeback":
      return {
        icon: "chart",
        title: gettext("Best comeback"),
        detail: ngettext(
          "passed %(count)s rival after halfway",
          "passed %(count)s rivals after halfway",
          figure,
        ),
      } as const;
    case "close_finish":
      return {
        icon: "flag",
        title: gettext("Closest finish"),
        detail: withRacer(
          rival,
          figure
            ? gettext("%(margin)s ahead of %(name)s", { margin: secondsText(figure) })
            : gettext("level with %(name)s"),
        ),
      } as const;
  }
}

export function Highlights({ state }: Props) {
  const [finishers, ofMatch] = [finishersOf(state), endsMatch(state.race)];
  const items = state.highlights.flatMap((highlight) => {
    const racers = highlight.marks.map((mark) => finishers.find((one) => one.mark === mark));
    const [racer, rival] = racers;
    if (!racer || racers.includes(undefined)) return [];
    const { icon, title, detail } = highlightWords(highlight, rival ?? racer, ofMatch);
    const when = gettext("Round %(round)s", { round: highlight.round });
    return (
      <li key={highlight.feat} data-feat={highlight.feat}>
        <Icon name={icon} />
        <span class="highlight-title">{ofMatch ? `${title} · ${when}` : title}</span>
        <span>
          <RacerName {...racer} /> {detail}
        </span>
      </li>
    );
  });
  if (items.length === 0) return null;
  return (
    <ul class="highlights" aria-label={gettext("Highlights")}>
      {items}
    </ul>
  );
}

/** The first three places, under a heading. */
export function Steps(props: { finishers: Finisher[]; children: ComponentChildren }) {
  const steps = podiumOf(props.finishers);
  const winner = steps.find(({ place }) => place === 1)?.sharing[0];
  const animated = !prefersReducedMotion();
  return (
    <section class="podium" data-lively={animated}>
      {animated && winner && <Confetti mark={winner.mark} />}
      {props.children}
      {steps.length > 0 && (
        <ol class="podium-steps" aria-label={gettext("Podium")}>
          {steps.map((step) => (
            <Step key={step.place} {...step} />
          ))}
        </ol>
      )}
    </section>
  );
}

export function Podium({ state }: Props) {
  const { race } = state;
  const finishers = finishersOf(state);
  return (
    // The key replays the animation when a match is ended between rounds.
    <Steps key={race.final} finishers={finishers}>
      {isMatch(race) && (
        <p class="podium-round">{race.final ? gettext("End of the match") : roundTitle(race)}</p>
      )}
      <h1>{headline(race, finishers)}</h1>
      <PlaceReason state={state} />
    </Steps>
  );
}
