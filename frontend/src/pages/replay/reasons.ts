/** A lesson's reason, in words that name its cards and columns. */
import { suitOf } from "../../board/cards";
import { cardsIn } from "../../board/rules";
import { suitName } from "../../board/text";
import type { BoardView } from "../../board/types";
import { gettext, interpolate, ngettext } from "../../i18n";
import type { LessonReason } from "../../protocol.generated";
import { shortName } from "./moves";

/** `start` is the table at which the two lines part. */
export function reasonText({ purpose, cards, columns, counts }: LessonReason, start: BoardView) {
  const [card = "", base = ""] = cards.map(shortName);
  const [column = 0, other = 0] = columns.map((index) => index + 1);
  const [ours = 0, theirs = 0] = counts;
  const say = (text: string) => interpolate(text, { card, base, column, other, ours, theirs });
  switch (purpose) {
    case "run":
      return gettext("The better line completes a run of %(suit)s.", {
        suit: suitName(suitOf(cards[0] ?? "")),
      });
    case "column":
      return cardsIn(start, column - 1).length === 0
        ? say(gettext("The better line keeps column %(column)s empty. As played, it is filled."))
        : say(
            gettext("The better line empties column %(column)s, so it has one more to work with."),
          );
    case "turn":
      return say(
        gettext("The better line turns a card in column %(column)s. As played, none turns."),
      );
    case "suit":
      return say(
        ngettext(
          "The better line has %(count)s more card built in suit: %(card)s on %(base)s, in column %(column)s.",
          "The better line has %(count)s more cards built in suit, such as %(card)s on %(base)s in column %(column)s.",
          ours - theirs,
        ),
      );
    case "order":
      return say(
        gettext(
          "The better line has %(card)s on %(base)s, in column %(column)s. As played, %(card)s is not on a card of that rank.",
        ),
      );
    case "short":
      return say(
        gettext(
          "The better line digs in column %(column)s, which is nearer to being empty than column %(other)s: %(ours)s face down, against %(theirs)s.",
        ),
      );
    case "places":
      return say(
        gettext(
          "The better line leaves %(card)s open in column %(column)s. As played, no card of that rank is open.",
        ),
      );
    case "reach": {
      const buried = ngettext(
        "As played, %(card)s in column %(column)s is buried under %(count)s card.",
        "As played, %(card)s in column %(column)s is buried under %(count)s cards.",
        theirs,
      );
      const kept = ours
        ? say(gettext("The better line leaves only %(ours)s on it."))
        : gettext("The better line leaves it open.");
      return `${say(buried)} ${kept}`;
    }
    case "deal":
      return say(
        gettext(
          "The better line deals. The card in column %(column)s cost more than it was worth.",
        ),
      );
    case "on":
      return gettext("It was too soon to stop: the game could go on.");
    default:
      return gettext(
        "No one card decides it. The better line’s table does better with what may come next.",
      );
  }
}
