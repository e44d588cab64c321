import { RANKS, SUITS } from "../board/cards";
import { rankLetter } from "../board/face";
import { pipPath } from "../board/glyphs";
import { unseen } from "../board/rules";
import { rankName, suitName } from "../board/text";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { preferences } from "../ui/preferences";
import { useSubscription } from "../ui/subscription";
import "./unseen-cards.css";

const KING_TO_ACE = [...RANKS].reverse();

function Row({ suit, counts }: { suit: string; counts: Map<string, number> }) {
  return (
    <tr>
      <th scope="row">
        <span role="img" aria-label={suitName(suit)}>
          <svg class="playing-card-pip" viewBox="0 0 100 100" data-suit={suit} aria-hidden="true">
            <path d={pipPath(suit, 50, 50, 96)} />
          </svg>
        </span>
      </th>
      {KING_TO_ACE.map((rank) => (
        <td key={rank} class={counts.get(rank + suit) ? undefined : "is-none"}>
          {counts.get(rank + suit)}
        </td>
      ))}
    </tr>
  );
}

/** How many copies of each card are still face down or in the stock. */
export function UnseenCards({ client }: { client: GameClient }) {
  useSubscription(client);
  const { state, info } = client;
  if (!state?.board || !info) return null;
  const counts = unseen(state.board, info.suits);
  return (
    <div class={preferences.get().four_colour ? "is-four-colour" : undefined} translate={false}>
      <table class="unseen-cards" aria-label={gettext("Cards not yet seen")}>
        <thead>
          <tr>
            <td />
            {KING_TO_ACE.map((rank) => (
              <th key={rank} scope="col" aria-label={rankName(rank)}>
                {rank === "T" ? "10" : rankLetter(rank)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...SUITS.slice(0, info.suits)].map((suit) => (
            <Row key={suit} suit={suit} counts={counts} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
