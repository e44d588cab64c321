/** A racer's mark (a coloured shape, kept for the whole match) and name. */
import { gettext, pgettext } from "../i18n";
import type { PlayerInfo } from "../protocol.generated";
import { BotFace } from "../ui/bot-face";
import { playerName } from "../ui/format";
import { markDesign, SHAPES } from "./mark-design";
import "./mark.css";

/** A CSS colour that contrasts with `--surface` in both themes. */
export function markColour(mark: number): string {
  return `var(--mark-${markDesign(mark).colour})`;
}

/** Hidden from screen readers, since it is always beside a name. */
export function Mark({ mark }: { mark: number }) {
  const { shape, fill } = markDesign(mark);
  return (
    <svg
      class="mark"
      viewBox="0 0 24 24"
      aria-hidden="true"
      data-fill={fill}
      style={{ color: markColour(mark) }}
    >
      {fill === "tile" && <rect width="24" height="24" rx="4" />}
      <path d={SHAPES[shape]} />
      {fill === "half" && <path class="mark-half" d={SHAPES[shape]} />}
    </svg>
  );
}

/** One of the site's bots has its face for a mark, ringed in the colour of its line on a chart. */
export function RacerMark({ player, mark }: { player: PlayerInfo; mark: number }) {
  if (player.kind !== "bot") return <Mark mark={mark} />;
  return (
    <span class="mark mark-face" style={{ color: markColour(mark) }}>
      <BotFace name={bareName(player)} />
    </span>
  );
}

/** The "guest" or "bot" label after a name, so that neither can pass for a person's account. */
function labelOf({ kind, nickname, bot }: PlayerInfo): string | null {
  if (bot || kind === "bot") return pgettext("after a name", "bot");
  return nickname ? pgettext("after a name", "guest") : null;
}

const bareName = ({ nickname, name }: PlayerInfo) => nickname || name;

/** A `ghost` is a recording of the player's game. */
export function nameOf(player: PlayerInfo, ghost = false): string {
  const label = labelOf(player);
  const name = label ? `${bareName(player)} (${label})` : playerName(player);
  return ghost && player.kind !== "bot" ? gettext("Ghost of %(name)s", { name }) : name;
}

interface Props {
  player: PlayerInfo;
  /** Left out for someone who has no seat. */
  mark?: number | null | undefined;
  ghost?: boolean;
}

export function RacerName({ player, mark, ghost }: Props) {
  const label = ghost && player.kind !== "bot" ? null : labelOf(player);
  return (
    <span class="racer">
      {mark ? <RacerMark player={player} mark={mark} /> : null}
      <span>
        <bdi class="race-name">{label ? bareName(player) : nameOf(player, ghost)}</bdi>
        {label && <small class="racer-label"> {label}</small>}
      </span>
    </span>
  );
}
