/** How a racer is known all evening: a mark, and a name that says who is a guest or a bot. */
import { pgettext } from "../i18n";
import type { PlayerInfo } from "../protocol.generated";
import { playerName } from "../ui/format";
import { markDesign, SHAPES } from "./mark-design";
import "./mark.css";

/** A CSS colour. It carries text in `--surface`, and reads on it, in both themes. */
export function markColour(mark: number): string {
  return `var(--mark-${markDesign(mark).colour})`;
}

/** Always stands beside a name, so it says nothing to a screen reader. */
export function Mark({ mark }: { mark: number }) {
  const { shape, fill } = markDesign(mark);
  return (
    <svg
      class="mark"
      viewBox="0 0 24 24"
      aria-hidden="true"
      data-mark={mark}
      data-fill={fill}
      style={{ color: markColour(mark) }}
    >
      {fill === "tile" && <rect width="24" height="24" rx="4" />}
      <path d={SHAPES[shape]} />
      {fill === "half" && <path class="mark-half" d={SHAPES[shape]} />}
    </svg>
  );
}

/** What follows a nickname, so that none can pass for an account's name. */
function labelOf({ kind, nickname }: PlayerInfo): string | null {
  if (!nickname) return null;
  return kind === "bot" ? pgettext("after a name", "bot") : pgettext("after a name", "guest");
}

export function nameOf(player: PlayerInfo): string {
  const label = labelOf(player);
  return label ? `${player.nickname} (${label})` : playerName(player);
}

interface Props {
  player: PlayerInfo;
  /** Left out for someone who has no seat. */
  mark?: number | null | undefined;
  /** A recorded run, not its player. */
  ghost?: boolean;
}

export function RacerName({ player, mark, ghost }: Props) {
  const haunting = ghost && player.kind !== "bot";
  const label = haunting ? pgettext("after a name", "ghost") : labelOf(player);
  return (
    <span class="racer">
      {mark ? <Mark mark={mark} /> : null}
      <span>
        <bdi class="race-name">{(!haunting && player.nickname) || playerName(player)}</bdi>
        {label && <small class="racer-label"> {label}</small>}
      </span>
    </span>
  );
}
