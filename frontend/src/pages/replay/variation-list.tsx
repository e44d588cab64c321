/** The variations beside the game. The one on the board has its note and its link. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { VariationInfo } from "../../protocol.generated";
import { Button } from "../../ui/buttons";
import { CopyLink } from "../../ui/copy-link";
import { confirmDialog } from "../../ui/dialog";
import type { Failure } from "../../ui/job";
import { failureText } from "../../ui/job-progress";
import { useSubscription } from "../../ui/subscription";
import { toast } from "../../ui/toast";
import { withNames } from "../../ui/with-names";
import { Moves } from "./moves";
import { inTurn, post } from "./posting";
import type { Study } from "./study";

const NOTE_LENGTH = 500;
const STEPS_NAMED = 3;

type Props = { study: Study; variation: VariationInfo };

function Editor({ study, variation }: Props) {
  async function remove(): Promise<void> {
    const question = {
      title: gettext("Delete this variation?"),
      text: gettext("Its note and its link go with it."),
      action: gettext("Delete"),
      danger: true,
    };
    if (await confirmDialog(question)) study.shorten(variation, 0);
  }
  return (
    <>
      <textarea
        aria-label={gettext("Your note")}
        placeholder={gettext("Your note")}
        rows={2}
        maxLength={NOTE_LENGTH}
        defaultValue={variation.note}
        onInput={({ currentTarget }) =>
          study.variations.change(variation, { note: currentTarget.value })
        }
      />
      <CopyLink
        path={`${study.home}analysis/?variation=${variation.id}`}
        label={gettext("Link to this variation")}
      />
      <div class="row fill">
        <Button variant="small" icon="undo" onClick={() => study.takeBack()}>
          {gettext("Take back")}
        </Button>
        <Button variant="small" icon="close" onClick={remove}>
          {gettext("Delete")}
        </Button>
      </div>
    </>
  );
}

function ReportNote({ variation }: { variation: VariationInfo }) {
  const [sent, setSent] = useState(false);
  async function report(): Promise<void> {
    const answer = await inTurn(() => post(`/variations/${variation.id}/report/`));
    if ("unreachable" in answer) toast(failureText(answer as Failure) ?? "", "error");
    else setSent(true);
  }
  return (
    <Button variant="quiet small" icon="flag" disabled={sent} onClick={report}>
      {sent ? gettext("Reported") : gettext("Report this note")}
    </Button>
  );
}

function Variation({ study, variation }: Props) {
  const { step, plays, note, author } = variation;
  const isOpen = study.line?.variation === variation;
  const place = study.data.subject.game ? gettext("Move %(move)s", { move: step + 1 }) : "";
  const item = useRef<HTMLLIElement>(null);
  // Someone else's variation is what their link was for, and a phone has it below the best lines.
  useLayoutEffect(() => {
    if (isOpen && author !== null) item.current?.scrollIntoView({ block: "start" });
  }, [isOpen]);
  return (
    <li ref={item} class={isOpen ? "stack is-open" : "stack"}>
      {(place || author) && (
        <h3>
          {place} {author && withNames(gettext("by %(name)s"), { name: author })}
        </h3>
      )}
      <Moves
        from={study.frameAt(step)}
        plays={plays}
        reached={isOpen ? study.playhead.step : undefined}
        {...(!isOpen && { most: STEPS_NAMED })}
        onChoose={(count) => study.showVariation(variation, count)}
      />
      {isOpen && author === null ? (
        <Editor study={study} variation={variation} />
      ) : (
        note && (
          <p class="variation-note" dir="auto">
            {note}
          </p>
        )
      )}
      {note && author !== null && <ReportNote variation={variation} />}
    </li>
  );
}

function SaveFailure({ failure, onRetry }: { failure: Failure; onRetry(): void }) {
  const why =
    failure.error === "too_many_actions"
      ? gettext("You keep too many. Delete one to make room.")
      : failureText(failure);
  return (
    <div class="notice error stack" role="alert">
      <p>
        {gettext("Your variation is not saved.")} {why}
      </p>
      <Button variant="small" onClick={onRetry}>
        {gettext("Try again")}
      </Button>
    </div>
  );
}

export function VariationList({ study }: { study: Study }) {
  const { variations } = study;
  useSubscription(variations);
  const { all, failure, saved } = variations;
  return (
    <section class="stack variations" aria-busy={!saved && !failure}>
      {all.length > 0 && <h2>{gettext("Variations")}</h2>}
      {failure && <SaveFailure failure={failure} onRetry={() => variations.save()} />}
      {all.length > 0 ? (
        <ul>
          {all.map((variation) => (
            <Variation key={variation.id} study={study} variation={variation} />
          ))}
        </ul>
      ) : (
        <p class="help">{gettext("Move the cards to try a line. It is kept here.")}</p>
      )}
    </section>
  );
}
