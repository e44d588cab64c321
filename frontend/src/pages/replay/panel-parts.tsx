/** Components shared by the coach's and the solver's panels. */
import { useLayoutEffect } from "preact/hooks";
import { isWon } from "../../board/rules";
import { moveTerms } from "../../board/text";
import type { BoardView, Play } from "../../board/types";
import { gettext } from "../../i18n";
import type { Annotation } from "../../replay/controls";
import { Button, Segment } from "../../ui/buttons";
import { JobProgress } from "../../ui/job-progress";
import type { Study } from "./study";
import type { Line } from "./url-hash";

export function Waiting({ study, doing }: { study: Study; doing: string }) {
  return <JobProgress report={study.report} doing={doing} onRetry={() => study.ask()} />;
}

/** Draws an answer on the game's timeline, for as long as the component is shown. */
export function useTimeline(study: Study, annotation: () => Annotation): void {
  const { replay, line } = study;
  useLayoutEffect(() => {
    if (line) return;
    replay.annotate(annotation());
    return () => {
      if (replay === study.replay) replay.annotate();
    };
  }, [replay]);
}

interface PlayOnProps {
  study: Study;
  step?: number;
  label?: string;
}

/** Starts a practice game from `step`, or else from the position on the board. */
export function PlayOn({ study, step, label }: PlayOnProps) {
  const [from, plays] = step === undefined ? [study.step, study.playedOfLine] : [step, []];
  const table = study.tableAt(from, plays);
  return (
    <>
      <input type="hidden" form="play-on" name="line" value={JSON.stringify(plays)} />
      <Button
        type="submit"
        form="play-on"
        name="step"
        value={from}
        variant="primary block"
        disabled={!table || isWon(table)}
      >
        {label ?? gettext("Play on from here")}
      </Button>
    </>
  );
}

/** Switches the board between the game as played and `line`, from the step where they differ. */
export function LineSwitch({ study, line, label }: { study: Study; line: Line; label: string }) {
  return (
    <div class="segmented">
      <Segment chosen={!study.line} onClick={() => study.show(line.from)}>
        {gettext("As played")}
      </Segment>
      <Segment chosen={!!study.line} onClick={() => study.playLine(line)}>
        {label}
      </Segment>
    </div>
  );
}

export function playName(view: BoardView, play: Play): string {
  if (play[0] === "deal") return gettext("A deal from the stock");
  return gettext("%(cards)s, column %(from)s to %(to)s", moveTerms(view, play));
}
