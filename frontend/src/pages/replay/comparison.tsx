/** A lesson's two tables, side by side. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { createViewer } from "../../board/viewer";
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import type { Lesson } from "../../protocol.generated";
import { formatPercent } from "../../ui/format";
import { preferences } from "../../ui/preferences";
import { type Ending, endingsOf } from "./differences";
import type { Study } from "./study";

function Table({ name, chance, ending }: { name: string; chance: number; ending: Ending }) {
  const felt = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!felt.current) return;
    const settings = { ...preferences.get(), dimming: false };
    const viewer = createViewer(felt.current, {
      settings,
      label: name,
      marks: ending.marks,
      numbered: true,
    });
    viewer.setView(ending.view, "none");
    return () => viewer.destroy();
  }, []);
  return (
    <div class="replay-seat">
      <div class="replay-label">
        {name} <span class="number">{formatPercent(wholePercent(chance))}</span>
      </div>
      <div class="replay-board" ref={felt} />
    </div>
  );
}

export function Comparison({ study, lesson }: { study: Study; lesson: Lesson }) {
  const [played, better] = endingsOf(study.frameAt(lesson.step), lesson);
  if (!played || !better) return null;
  return (
    <div class="comparison">
      <Table name={gettext("As played")} chance={lesson.chance - lesson.loss} ending={played} />
      <Table name={gettext("Better line")} chance={lesson.chance} ending={better} />
    </div>
  );
}
