import type { ComponentChildren } from "preact";
import { gettext } from "../i18n";
import { IconButton } from "../ui/buttons";
import { formatClock } from "../ui/format";
import { useSubscription } from "../ui/subscription";
import type { Playhead } from "./playhead";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const TICK_MS = 40;

/** A picture and a caption for the replay's timeline. */
export interface Annotation {
  /** Drawn under the slider, from the first step to the last. */
  picture: ComponentChildren;
  at(step: number): string;
  /** A button beside the caption. */
  exit?: { label: string; choose(): void };
}

interface Props {
  playhead: Playhead;
  annotation?: Annotation | undefined;
}

/** Keeps a playhead moving while it plays, and gives it the page's keys. */
export function drive(playhead: Playhead): void {
  let ticking: number | undefined;
  playhead.subscribe(() => {
    clearTimeout(ticking);
    const since = performance.now();
    if (playhead.playing) {
      ticking = window.setTimeout(() => playhead.advance(performance.now() - since), TICK_MS);
    }
  });
  // Captured, so that it comes before a playable board's own keys.
  document.addEventListener("keydown", (event) => handleKey(playhead, event), { capture: true });
}

export function ReplayControls({ playhead, annotation }: Props) {
  useSubscription(playhead);
  const { step, steps, playing, timed } = playhead;
  const place = gettext("Move %(step)s of %(steps)s", { step, steps });
  const caption = annotation?.at(step);
  return (
    <>
      <div class={annotation ? "replay-timeline annotated" : "replay-timeline"}>
        <input
          type="range"
          max={steps}
          value={step}
          aria-label={gettext("Position in the replay")}
          aria-valuetext={caption ? `${place}. ${caption}` : place}
          onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
        />
        {annotation && <p aria-hidden="true">{caption}</p>}
        {annotation?.picture}
        {annotation?.exit && (
          <button type="button" onClick={annotation.exit.choose}>
            {annotation.exit.label}
          </button>
        )}
      </div>
      <div class="replay-buttons">
        <IconButton icon="first" label={gettext("To the start")} onClick={() => playhead.seek(0)} />
        <IconButton
          icon="previous"
          label={gettext("Previous move")}
          onClick={() => playhead.stepBy(-1)}
        />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? gettext("Pause") : gettext("Play the replay")}
          onClick={() => playhead.toggle()}
        />
        <IconButton icon="next" label={gettext("Next move")} onClick={() => playhead.stepBy(1)} />
        <IconButton
          icon="last"
          label={gettext("To the end")}
          onClick={() => playhead.seek(steps)}
        />
      </div>
      <p class="replay-place number" translate={false}>
        {timed && <strong>{formatClock(playhead.timeMs)}</strong>}
        <span class="muted">{`${step}/${steps}`}</span>
      </p>
      <select
        aria-label={gettext("Speed")}
        value={playhead.speed}
        onChange={(event) => playhead.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {`${speed.toLocaleString(document.documentElement.lang)}×`}
          </option>
        ))}
      </select>
    </>
  );
}

/** Arrows step, Home and End jump, Space plays, + and - change the speed. */
function handleKey(playhead: Playhead, event: KeyboardEvent): void {
  const target = event.target as Element;
  const taken = "dialog, select, textarea, input:not([type=range]), .board-column";
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest(taken)) return;
  if (event.key === " " && target.closest("button, summary")) return;
  // On an AZERTY keyboard, "-" is also the key of the sixth column.
  if (event.code.startsWith("Digit") && document.querySelector(".board-column")) return;
  const shiftSpeed = (by: number) =>
    playhead.setSpeed(SPEEDS[SPEEDS.indexOf(playhead.speed) + by] ?? playhead.speed);
  const actions: Record<string, () => void> = {
    ArrowLeft: () => playhead.stepBy(-1),
    ArrowRight: () => playhead.stepBy(1),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(playhead.steps),
    " ": () => playhead.toggle(),
    "+": () => shiftSpeed(1),
    "-": () => shiftSpeed(-1),
  };
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
