import { gettext } from "../i18n";
import type { GameInfo, PlayerInfo } from "../protocol.generated";
import { playerName } from "./format";
import { Icon } from "./icon";

/** Says that the solver, which sees the hidden cards, has won this deal. */
export function GradeBadge({ grade }: { grade: GameInfo["grade"] }) {
  if (!grade) return null;
  const text = {
    easy: gettext("Winnable: easy"),
    medium: gettext("Winnable: medium"),
    hard: gettext("Winnable: hard"),
  };
  return (
    <span class="badge good">
      <Icon name="check" />
      {text[grade]}
    </span>
  );
}

export function PlayerLink({ player }: { player: PlayerInfo }) {
  const name = <bdi>{playerName(player)}</bdi>;
  if (player.kind !== "account") return name;
  return <a href={`/players/${encodeURIComponent(player.name)}/`}>{name}</a>;
}
