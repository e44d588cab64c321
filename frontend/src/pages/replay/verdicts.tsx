/** Where the solver found a win, as colours on the timeline. */
import { gettext } from "../../i18n";
import type { Findings } from "../../protocol.generated";
import type { Annotation } from "../../replay/controls";

type Verdict = Required<Findings>["verdicts"][number];

const NAMES: Record<Verdict, () => string> = {
  win: () => gettext("Win found"),
  none: () => gettext("No win found"),
  unknown: () => gettext("Not examined"),
};

export function verdictAnnotation(verdicts: Verdict[]): Annotation {
  const changes = [...verdicts.keys()].filter((step) => verdicts[step] !== verdicts[step - 1]);
  const steps = Math.max(verdicts.length - 1, 1);
  return {
    at: (step) => NAMES[verdicts[step] ?? "unknown"](),
    picture: (
      <svg class="verdicts" viewBox={`0.5 0 ${steps} 1`} preserveAspectRatio="none" aria-hidden>
        {changes.map((first, index) => {
          const width = (changes[index + 1] ?? steps + 1) - first;
          return <rect key={first} class={verdicts[first]} x={first} width={width} height="1" />;
        })}
      </svg>
    ),
  };
}
