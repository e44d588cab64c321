import { gettext, interpolate } from "../../i18n";
import type { Findings } from "../../protocol.generated";
import type { Study } from "./study";

type Verdict = Required<Findings>["verdicts"][number];

export interface Stretch {
  verdict: Verdict;
  first: number;
  last: number;
}

export function stretchesOf(verdicts: Verdict[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [step, verdict] of verdicts.entries()) {
    const latest = stretches.at(-1);
    if (latest?.verdict === verdict) latest.last = step;
    else stretches.push({ verdict, first: step, last: step });
  }
  return stretches;
}

const NAMES: Record<Verdict, () => string> = {
  win: () => gettext("Win found"),
  none: () => gettext("No win found"),
  unknown: () => gettext("Not examined"),
};

/** The game from left to right, coloured by verdict, with a slider laid over it. */
export function Timeline({ study, verdicts }: { study: Study; verdicts: Verdict[] }) {
  const { step } = study;
  const verdict = NAMES[verdicts[step] ?? "unknown"]();
  return (
    <div>
      <div class="timeline">
        <svg viewBox={`0 0 ${verdicts.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          {stretchesOf(verdicts).map(({ verdict, first, last }) => (
            <rect key={first} class={verdict} x={first} width={last - first + 1} height="1" />
          ))}
        </svg>
        <input
          type="range"
          max={verdicts.length - 1}
          value={step}
          aria-label={gettext("Timeline")}
          aria-valuetext={interpolate(gettext("After move %(step)s: %(verdict)s"), {
            step,
            verdict,
          })}
          onInput={(event) => study.show("game", event.currentTarget.valueAsNumber)}
          onKeyDown={(event) => event.stopPropagation()}
        />
      </div>
      <ul class="timeline-key">
        {(Object.keys(NAMES) as Verdict[])
          .filter((kind) => verdicts.includes(kind))
          .map((kind) => (
            <li key={kind} class={kind} aria-current={kind === verdicts[step]}>
              {NAMES[kind]()}
            </li>
          ))}
      </ul>
    </div>
  );
}
