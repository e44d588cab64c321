/** The chance of winning from the position on the board, and its best lines. */
import { isWon } from "../../board/rules";
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import { Button, LinkButton } from "../../ui/buttons";
import { CopyLink } from "../../ui/copy-link";
import { openDialog } from "../../ui/dialog";
import { formatPercent } from "../../ui/format";
import { AnalysisFailure } from "../../ui/job-progress";
import { useSubscription } from "../../ui/subscription";
import { Moves } from "./moves";
import { PlayOn } from "./play-on";
import { sharedStart } from "./steps";
import type { Study } from "./study";
import { VariationList } from "./variation-list";
import "./analysis.css";

const STEPS_NAMED = 4;

const percent = (chance: number) => formatPercent(wholePercent(chance));

export function HiddenCard({ study }: { study: Study }) {
  return (
    <>
      <p>{gettext("A hidden card comes next, so this line ends here.")}</p>
      <Button icon="undo" onClick={() => study.show(study.step)}>
        {gettext("Try another line")}
      </Button>
    </>
  );
}

function Outlook({ study }: { study: Study }) {
  const { evaluation, view } = study;
  useSubscription(evaluation);
  const { report, failure } = evaluation;
  const outlook = report?.outlook;
  const lines = outlook?.lines.map(({ plays }) => plays) ?? [];
  if (study.positionText === null) return <HiddenCard study={study} />;
  if (failure && !outlook) {
    return <AnalysisFailure failure={failure} onRetry={() => evaluation.start()} />;
  }
  return (
    <>
      <p class="outlook-chance" role="status">
        {gettext("Chance of winning")}{" "}
        <strong class="number">{outlook ? percent(outlook.chance) : "…"}</strong>
      </p>
      <label class="outlook-depth">
        {gettext("Depth of the search")}
        <progress value={report?.depth ?? 0} max={report?.depths ?? 1} />
      </label>
      {outlook?.lines.length === 0 && !isWon(view) && <p>{gettext("No useful move is left.")}</p>}
      <ol class="outlook-lines" aria-label={gettext("Best lines")}>
        {outlook?.lines.map(({ plays, chance }, rank) => (
          <li key={String(plays)}>
            <strong class="number">{percent(chance)}</strong>
            <Moves
              from={view}
              plays={plays}
              most={STEPS_NAMED}
              shared={sharedStart(plays, lines.slice(0, rank))}
              onChoose={(count) => study.play(plays.slice(0, count))}
            />
          </li>
        ))}
      </ol>
    </>
  );
}

function share(position: string): void {
  openDialog(gettext("What would you play here?"), () => (
    <div class="stack">
      <p>{gettext("This link shows the position with only the cards that can be seen.")}</p>
      <CopyLink path={`/positions/${position}/`} label={gettext("Link to this position")} />
    </div>
  ));
}

export function Analysis({ study }: { study: Study }) {
  const { data, positionText: position, view } = study;
  // A secret deal's cards are not for others to see.
  const isPublic = data.deal_known || !data.subject.game;
  return (
    <>
      <div class="stack outlook">
        <Outlook study={study} />
      </div>
      <VariationList study={study} />
      <PlayOn study={study} variant="block" />
      {position && isPublic && !isWon(view) && (
        <div class="menu">
          <Button icon="share" onClick={() => share(position)}>
            {gettext("What would you play here?")}
          </Button>
          <LinkButton icon="edit" href={`/positions/?from=${position}`}>
            {gettext("Set up a position")}
          </LinkButton>
        </div>
      )}
    </>
  );
}
