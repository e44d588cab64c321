/** The lesson on a page where a newcomer waits for a start, which then takes its place. */

import type { ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { Lesson, needsLesson } from "./lesson";

/** In the address while the lesson is open, so that a reload or a form can lead to it. */
export const LESSON_HASH = "#lesson";

function noteInAddress(open: boolean): void {
  const { pathname, search, hash } = location;
  if (open === (hash === LESSON_HASH)) return;
  history.replaceState(history.state, "", pathname + search + (open ? LESSON_HASH : ""));
}

export function useLesson(): [open: boolean, setOpen: (open: boolean) => void] {
  const [open, setOpen] = useState(location.hash === LESSON_HASH);
  useEffect(() => {
    noteInAddress(open);
    return () => noteInAddress(false);
  }, [open]);
  return [open, setOpen];
}

/** Shown only to a newcomer. `children` replace the button's label. */
export function LessonOffer({ children, ...button }: ComponentProps<"button">) {
  if (!needsLesson()) return null;
  return (
    <div class="lesson-offer">
      <strong>{gettext("Never played Spider?")}</strong>
      <Button icon="book" {...button}>
        {children ?? gettext("Learn in one minute")}
      </Button>
    </div>
  );
}

export function LessonWhileWaiting({ onClose }: { onClose(): void }) {
  return (
    <Lesson onClose={onClose}>
      <Button variant="large" icon="flag" onClick={onClose}>
        {gettext("Back to the race")}
      </Button>
    </Lesson>
  );
}
