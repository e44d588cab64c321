import { isWon } from "../../board/rules";
import type { BoardView, Play } from "../../board/types";
import { moveTerms } from "../../board/words";
import { gettext, interpolate, ngettext } from "../../i18n";
import type { Findings } from "../../protocol.generated";
import { Button, Segment } from "../../ui/buttons";
import { errorText } from "../../ui/errors";
import { useSubscription } from "../../ui/subscription";
import type { Study } from "./study";
import { Timeline } from "./timeline";

export function Panel({ study }: { study: Study }) {
  useSubscription(study);
  const { status, error, started, percent, findings } = study.report;
  const frame = study.frames[study.step];
  return (
    <>
      <p role="status" class="study-verdict">
        {findings ? conclusion(study, findings) : error ? failure(error) : waiting(started)}
      </p>
      <Alternatives study={study} />
      {status === "waiting" && (
        <progress
          key={started}
          aria-label={waiting(started)}
          {...(started && { value: percent })}
          max={100}
        />
      )}
      {status === "failed" && (
        <Button look="block" onClick={() => study.ask()}>
          {gettext("Try again")}
        </Button>
      )}
      {findings?.verdicts && <Timeline study={study} verdicts={findings.verdicts} />}
      {findings?.verdicts && findings.line.length > 0 && <Tracks study={study} />}
      {findings && frame && (
        <Button
          type="submit"
          form="play-on"
          name="step"
          value={study.step}
          look="primary block"
          disabled={isWon(frame)}
        >
          {study.step === 0
            ? gettext("Try this deal yourself")
            : interpolate(gettext("Play on after move %(step)s"), { step: study.step })}
        </Button>
      )}
    </>
  );
}

function Alternatives({ study }: { study: Study }) {
  const { mistake, frames, fork, report } = study;
  const [view, better] = [frames[fork], report.findings?.line[0]];
  if (!mistake || !view || !better) return null;
  return (
    <dl class="study-moves">
      <dt class="none">{gettext("Played")}</dt>
      <dd>{playName(view, mistake)}</dd>
      <dt class="win">{gettext("Better")}</dt>
      <dd>{playName(view, better)}</dd>
    </dl>
  );
}

function playName(view: BoardView, play: Play): string {
  if (play[0] === "deal") return gettext("A deal from the stock");
  return interpolate(gettext("%(cards)s, column %(from)s to %(to)s"), moveTerms(view, play));
}

function Tracks({ study }: { study: Study }) {
  return (
    <div class="segmented">
      <Segment chosen={study.track === "game"} onClick={() => study.show("game", study.fork)}>
        {gettext("As played")}
      </Segment>
      <Segment chosen={study.track === "line"} onClick={() => study.show("line", 0)}>
        {gettext("The winning line")}
      </Segment>
    </div>
  );
}

function waiting(started: boolean): string {
  return started ? gettext("Looking for wins…") : gettext("Waiting for the solver…");
}

function failure(error: Parameters<typeof errorText>[0]): string {
  return error === "too_fast"
    ? gettext("You have asked the solver for a lot. Try again a little later.")
    : errorText(error);
}

function conclusion(study: Study, { line, verdicts, last_chance }: Findings): string {
  const count = line.length;
  if (!verdicts && count) {
    return ngettext("A win in %(count)s move.", "A win in %(count)s moves.", count);
  }
  if (!verdicts || last_chance === null) return gettext("No win was found, even from the start.");
  if (!count) {
    return verdicts.includes("none")
      ? gettext("Undo got this game out of trouble, and it was won.")
      : gettext("This game was won. No losing move was found.");
  }
  const move = study.fork + 1;
  if (move < verdicts.length) {
    const text =
      verdicts[move] === "none"
        ? gettext("A win was still there before move %(move)s. After it, none was found.")
        : gettext("A win was still there before move %(move)s. The search ran out of time there.");
    return interpolate(text, { move });
  }
  return gettext("A win was still there when the game ended.");
}
