/** The visitor's own part in the arena: joining, their last duel, and the wait for the next. */

import { gettext } from "../i18n";
import type { DuelOutcome, LiveStanding } from "../protocol.generated";
import { useHasPassed } from "../race/clock";
import { NameForm } from "../race/joining";
import { ordinal } from "../race/text";
import { Button } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { withNames } from "../ui/with-names";
import type { ArenaProps } from "./client";
import { Sheet } from "./standings";
import { isOnStreak, pointsText, streakText } from "./text";

/** What the page itself saw of the player's last duel. */
export interface LastDuel {
  rival: string;
  /** They made no move in it, so the page has paused them. */
  slept: boolean;
}

function outcomeTemplate(outcome: DuelOutcome): string {
  switch (outcome) {
    case "win":
    case "small_win":
      return gettext("You beat %(name)s");
    case "loss":
      return gettext("%(name)s won that one");
    case "draw":
      return gettext("No winner against %(name)s");
    case "held":
      return gettext("Your win over %(name)s was too fast to count");
  }
}

function Outcome({ client, last }: ArenaProps & { last: LastDuel }) {
  const { last: outcome, standing } = client.you;
  const gained = standing?.sheet.at(-1);
  if (!outcome) return null;
  return (
    <p class="arena-outcome" data-won={Boolean(gained)}>
      {withNames(outcomeTemplate(outcome), { name: last.rival })}
      {gained ? <strong>+{gained}</strong> : null}
      {outcome === "held" && <a href="/held/">{gettext("Ask for a review")}</a>}
    </p>
  );
}

export function YourPlace({ standing, players }: { standing: LiveStanding; players: number }) {
  return (
    <p class="arena-yours">
      <span>
        <strong>{ordinal(standing.place)}</strong>/{players}
      </span>
      <span>{pointsText(standing.points)}</span>
      <Sheet standing={standing} />
    </p>
  );
}

function Wait({ client, last }: ArenaProps & { last: LastDuel | null }) {
  const { phase, pairs_until } = client.arena;
  const { paused } = client.you;
  const closing = useHasPassed(client, pairs_until);
  const pause = (on: boolean) => () => client.send({ type: "pause", paused: on });
  if (closing) return <p>{gettext("The last duels are ending.")}</p>;
  if (paused) {
    return (
      <>
        <p>
          {last?.slept
            ? gettext("You made no move, so you are paused.")
            : gettext("You are paused.")}
        </p>
        <Button variant="large" icon="play" onClick={pause(false)}>
          {gettext("Play on")}
        </Button>
      </>
    );
  }
  if (phase === "waiting") {
    return (
      <p>
        <Icon name="check" /> {gettext("You are in. Be on this page at the start.")}
      </p>
    );
  }
  return (
    <>
      <p>
        <span class="spinner" /> {gettext("Finding you a rival…")}
      </p>
      <Button icon="pause" onClick={pause(true)}>
        {gettext("Pause")}
      </Button>
    </>
  );
}

export function YourTurn({ client, last }: ArenaProps & { last: LastDuel | null }) {
  const { standing, removed } = client.you;
  if (removed)
    return <p role="alert">{gettext("The organiser has removed you from this arena.")}</p>;
  if (!standing) {
    return (
      <NameForm client={client} action={client.address("join/")} variant="large">
        {gettext("Join the arena")}
      </NameForm>
    );
  }
  const streak = streakText(standing);
  return (
    <div class="arena-turn">
      <div role="status">
        {last && <Outcome client={client} last={last} />}
        {standing.duels > 0 && <YourPlace standing={standing} players={client.arena.players} />}
        {streak && (
          <p class="arena-streak">
            {isOnStreak(standing) && <Icon name="bolt" />} {streak}
          </p>
        )}
      </div>
      <div class="arena-wait" aria-live="polite">
        <Wait client={client} last={last} />
      </div>
    </div>
  );
}
