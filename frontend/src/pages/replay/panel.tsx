/** The tabs beside the board: the game's details, the coach, and the solver's review. */
import { gettext, pgettext } from "../../i18n";
import { Segment } from "../../ui/buttons";
import { Template } from "../../ui/fragment";
import { useSubscription } from "../../ui/subscription";
import { Coach } from "./coach";
import { PlayOn } from "./panel-parts";
import type { Question, Study } from "./study";
import { Winnable } from "./winnable";

export function Panel({ study, dealKnown }: { study: Study; dealKnown: boolean }) {
  useSubscription(study);
  const open = study.question === "solution" ? "review" : study.question;
  const tabs: [Question, string][] = [
    ["replay", pgettext("tab", "Game")],
    ["coach", gettext("Coach")],
    ["review", gettext("Winnable?")],
  ];
  if (!dealKnown) return <Template id="about" />;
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
      {open === "review" && <Winnable study={study} />}
    </>
  );
}
