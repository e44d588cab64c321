import { gettext } from "../i18n";
import type { GameInfo } from "../protocol.generated";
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
