/** What stands beside the board: a game's three tabs, a shared position's question, or a drill. */
import { gettext, pgettext } from "../../i18n";
import { Button, Segment } from "../../ui/buttons";
import { Template } from "../../ui/fragment";
import { useSubscription } from "../../ui/subscription";
import { Analysis, HiddenCard } from "./analysis";
import { Coach } from "./coach";
import { Drill } from "./drill";
import { PlayOn } from "./play-on";
import { isForSolver, type Question, type Study } from "./study";
import { VariationList } from "./variation-list";

function GameTabs({ study }: { study: Study }) {
  const open = isForSolver(study.question) ? "coach" : study.question;
  const tabs: [Question, string][] = [
    ["replay", pgettext("tab", "Game")],
    ["coach", gettext("Coach")],
    ["analysis", gettext("Analysis")],
  ];
  return (
    <>
      <div class="segmented">
        {tabs.map(([question, label]) => (
          <Segment key={question} chosen={question === open} onClick={() => study.open(question)}>
            {label}
          </Segment>
        ))}
      </div>
      {open === "replay" && (
        <>
          <PlayOn study={study} />
          <Template id="about" />
        </>
      )}
      {open === "coach" && <Coach study={study} />}
      {open === "analysis" && <Analysis study={study} />}
    </>
  );
}

function SharedPosition({ study }: { study: Study }) {
  function reveal(): void {
    study.show(0);
    study.open("analysis");
  }
  return (
    <>
      {study.positionText === null ? <HiddenCard study={study} /> : <Template id="about" />}
      <Button variant="primary" onClick={reveal}>
        {gettext("Show the analysis")}
      </Button>
      <VariationList study={study} />
    </>
  );
}

export function Panel({ study }: { study: Study }) {
  useSubscription(study);
  if (study.data.kind === "drill") return <Drill study={study} />;
  if (study.data.subject.game) return <GameTabs study={study} />;
  return study.question === "analysis" ? (
    <Analysis study={study} />
  ) : (
    <SharedPosition study={study} />
  );
}
