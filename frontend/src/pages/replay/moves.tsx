/** A line's moves by name. Each is a button that shows the table after it. */
import { useMemo } from "preact/hooks";
import { suitOf } from "../../board/cards";
import { rankLetter } from "../../board/face";
import { cardsIn, facesUp } from "../../board/rules";
import { moveTerms } from "../../board/text";
import type { BoardView, Play } from "../../board/types";
import { gettext, ngettext } from "../../i18n";
import { type Mention, mentionsOf, type Step, stepsOf } from "./steps";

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
  const tops = before.columns.map((_, column) => facesUp(before, column).at(-1));
  const terms = { cards, card: shortName(tops[to]), column: to + 1 };
  return tops.filter((face) => face === tops[to]).length > 1
    ? gettext("%(cards)s on %(card)s in column %(column)s", terms)
    : gettext("%(cards)s on %(card)s", terms);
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
  /** How many steps to name. The others are counted. */
  most?: number;
  /** How many moves the line shares with one above it. It is named from where they part. */
  shared?: number;
  onChoose(count: number): void;
}

function mentionText({ step, count, areShared }: Mention): string {
  if (count === 1) return stepName(step);
  return areShared
    ? ngettext("the same %(count)s move", "the same %(count)s moves", count)
    : ngettext("and %(count)s more", "and %(count)s more", count);
}

export function Moves({ from, plays, reached, most = plays.length, shared, onChoose }: Props) {
  const steps = useMemo(() => stepsOf(from, plays), [from, plays]);
  return (
    <ol class="moves" translate={false}>
      {mentionsOf(steps, most, shared).map((mention) => (
        <li key={mention.step.end}>
          <button
            type="button"
            title={mention.count === 1 ? stepDetail(mention.step) : undefined}
            aria-current={mention.step.end === reached ? "step" : undefined}
            onClick={() => onChoose(mention.step.end)}
          >
            {mentionText(mention)}
          </button>
        </li>
      ))}
    </ol>
  );
}
