import { useEffect } from "preact/hooks";
import { playSound } from "../board/sound";
import { gettext } from "../i18n";
import { preferences } from "../ui/preferences";
import { withNames } from "../ui/with-names";
import type { RoomProps } from "./client";
import { useSecondsUntil } from "./clock";
import { racerName, roundAndGoal } from "./text";

/** Covers its positioned parent until the start, by the server's clock. */
export function Countdown({ client }: RoomProps) {
  const { race, seats, you } = client.state;
  const oneOnOne = race.shared_start && seats.length === 2 && you.seat !== null;
  const rival = oneOnOne && seats.find(({ seat }) => seat !== you.seat);
  const { phase, starts_at } = race;
  const seconds = useSecondsUntil(client, phase === "countdown" ? starts_at : null);
  useEffect(() => {
    if (seconds === 0) return;
    if (preferences.get().sound) playSound("move");
    // Count down in the title too, for a player who is waiting in another tab.
    const { title } = document;
    document.title = `${seconds}… ${title}`;
    return () => {
      document.title = title;
    };
  }, [seconds]);
  if (seconds === 0) return null;
  return (
    <div
      class="race-countdown"
      data-felt={preferences.get().felt}
      role="timer"
      aria-live="assertive"
    >
      <p class="race-summary">{roundAndGoal(race).join("\n")}</p>
      {rival && (
        <p class="race-summary">
          {withNames(gettext("Against %(name)s"), { name: racerName(rival) })}
        </p>
      )}
      <p>{race.shared_start ? gettext("The race starts in") : gettext("You start in")}</p>
      <strong key={seconds}>{seconds}</strong>
    </div>
  );
}
