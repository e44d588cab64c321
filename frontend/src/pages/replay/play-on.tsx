import { isWon } from "../../board/rules";
import { gettext } from "../../i18n";
import { Button } from "../../ui/buttons";
import { byId } from "../../ui/page";
import type { Study } from "./study";

interface Props {
  study: Study;
  step?: number;
  label?: string;
  variant?: string;
}

/** Starts a practice game from `step`, or else from the position on the board. */
export function PlayOn({ study, step, label, variant = "primary block" }: Props) {
  if (!study.data.deal_known) return null;
  const [from, plays] = step === undefined ? [study.step, study.playedOfLine] : [step, []];
  // The page's buttons share one form, so the one that is pressed gives it its line.
  const giveLine = () => byId("play-on-line").setAttribute("value", JSON.stringify(plays));
  return (
    <Button
      type="submit"
      form="play-on"
      name="step"
      value={from}
      variant={variant}
      disabled={isWon(step === undefined ? study.view : study.frameAt(step))}
      onClick={giveLine}
    >
      {label ?? gettext("Play on from here")}
    </Button>
  );
}
