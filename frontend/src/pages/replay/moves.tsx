/** A line's moves by name. Each is a button that shows the table after it. */
import { useMemo } from "preact/hooks";
import { suitOf } from "../../board/cards";
import { rankLetter } from "../../board/face";
import { cardsIn, facesUp } from "../../board/rules";
import { moveTerms } from "../../board/text";
import type { BoardView, Play } from "../../board/types";
import { gettext, ngettext } from "../../i18n";
import { type Step, stepsOf } from "./steps";

const SUIT_SYMBOLS: Record<string, string> = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** Such as 10♥. The selector keeps a phone from drawing the suit as an emoji. */
export function shortName(face: string | null | undefined): string {
  if (!face) return "?";
  return `${rankLetter(face.charAt(0)).replace("T", "10")}${SUIT_SYMBOLS[suitOf(face)]}\ufe0e`;
}

function stepName({ before, play }: Step): string {
  if (play[0] === "deal") return gettext("deal a row");
  const [, from, count, to] = play;
  const moved = facesUp(before, from).slice(-count);
  const cards = shortName(moved[0]) + (count > 1 ? `–${shortName(moved.at(-1))}` : "");
  if (cardsIn(before, to).length === 0) return gettext("%(cards)s to an empty column", { cards });
  return gettext("%(cards)s on %(card)s", { cards, card: shortName(facesUp(before, to).at(-1)) });
}

function stepDetail({ before, play }: Step): string | undefined {
  if (play[0] === "deal") return undefined;
  return gettext("%(cards)s, column %(from)s to %(to)s", moveTerms(before, play));
}

interface Props {
  from: BoardView;
  plays: Play[];
  /** How many of them have been played on the board, if it shows this line. */
  reached?: number | undefined;
  /** How many steps to name. One more button stands for the rest. */
  most?: number;
  onChoose(count: number): void;
}

export function Moves({ from, plays, reached, most = Number.POSITIVE_INFINITY, onChoose }: Props) {
  const steps = useMemo(() => stepsOf(from, plays), [from, plays]);
  // The last step is always named, since it tells lines apart that begin alike.
  const skipped = steps.length > most + 1 ? steps.slice(most - 1, -1) : [];
  const more = ngettext("and %(count)s more", "and %(count)s more", skipped.length);
  return (
    <ol class="moves" translate={false}>
      {steps
        .filter((step) => !skipped.slice(0, -1).includes(step))
        .map((step) => (
          <li key={step.end}>
            <button
              type="button"
              title={skipped.includes(step) ? undefined : stepDetail(step)}
              aria-current={step.end === reached ? "step" : undefined}
              onClick={() => onChoose(step.end)}
            >
              {skipped.includes(step) ? more : stepName(step)}
            </button>
          </li>
        ))}
    </ol>
  );
}
