import { isWon } from "../../board/rules";
import { gettext } from "../../i18n";
import { Button } from "../../ui/buttons";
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
  return (
    <>
      <input type="hidden" form="play-on" name="line" value={JSON.stringify(plays)} />
      <Button
        type="submit"
        form="play-on"
        name="step"
        value={from}
        variant={variant}
        disabled={isWon(step === undefined ? study.view : study.frameAt(step))}
      >
        {label ?? gettext("Play on from here")}
      </Button>
    </>
  );
}
