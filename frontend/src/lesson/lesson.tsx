/** The one-minute lesson. It has a page of its own, and also opens wherever a newcomer waits. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { withStorage } from "../storage";
import { IconButton } from "../ui/buttons";
import { isNewcomer } from "../ui/page";
import { mountLessonTable } from "./lesson-table";
import { stepTexts } from "./steps";
import "../table/table.css";
import "./lesson.css";

const DONE_KEY = "lesson-done";

export function needsLesson(): boolean {
  return isNewcomer() && !withStorage((storage) => storage.getItem(DONE_KEY));
}

interface Props {
  /** The button that leads on from the end. */
  children: ComponentChildren;
  onClose?(): void;
}

/** Fills a flex column. */
export function Lesson({ children, onClose }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [step, setStep] = useState(0);
  const texts = stepTexts();
  const last = texts.length - 1;
  useLayoutEffect(() => {
    if (holder.current) return mountLessonTable(holder.current, setStep);
  }, []);
  useLayoutEffect(() => {
    if (step === last) withStorage((storage) => storage.setItem(DONE_KEY, "1"));
  }, [step]);
  return (
    <>
      <div class="lesson">
        <h1 class="visually-hidden">{gettext("Learn Spider in one minute")}</h1>
        <progress max={texts.length} value={step + 1} aria-label={gettext("Lesson")} />
        <div class="lesson-steps" aria-live="polite">
          {texts.map(([rule, task], index) => (
            <p key={rule} class={index === step ? "is-current" : ""}>
              {rule} <strong>{task}</strong>
            </p>
          ))}
        </div>
        {onClose && (
          <IconButton icon="close" label={gettext("Leave the lesson")} onClick={onClose} />
        )}
      </div>
      <div class="game-table-felt">
        <div class="game-table-board" ref={holder} />
        <div class="game-table-overlay">
          <div class="table-prompt">{step === last && children}</div>
        </div>
      </div>
    </>
  );
}
