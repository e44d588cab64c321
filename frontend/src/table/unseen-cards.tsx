import { useState } from "preact/hooks";
import { RANKS, SUITS } from "../board/cards";
import { rankLetter } from "../board/face";
import { pipPath } from "../board/glyphs";
import { unseen } from "../board/rules";
import { rankName, suitName } from "../board/text";
import { gettext, pgettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import { isOver } from "../net/prediction";
import { withStorage } from "../storage";
import { preferences } from "../ui/preferences";
import { useSubscription } from "../ui/subscription";
import { SidePanel } from "./side-panel";
import { TableControl } from "./table-control";
import "./unseen-cards.css";

const OPEN_KEY = "unseen-open";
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
function UnseenCards({ client }: { client: GameClient }) {
  useSubscription(client);
  useSubscription(preferences);
  const { state, info } = client;
  if (!info) return null;
  // A covered table keeps an empty grid, so that the cards do not change size.
  const counts = state?.board ? unseen(state.board, info.suits) : new Map<string, number>();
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

/** The button that docks the count in `table`, a `.game-table`. It stays from game to game. */
export function UnseenControl({ client, table }: { client: GameClient; table: HTMLElement }) {
  useSubscription(client);
  const [wanted, setWanted] = useState(() => !!withStorage((all) => all.getItem(OPEN_KEY)));
  const over = !client.state || isOver(client.state) || client.won;
  const label = gettext("Unseen cards");
  function toggle(): void {
    withStorage((storage) => storage.setItem(OPEN_KEY, wanted ? "" : "yes"));
    setWanted(!wanted);
  }
  return (
    <>
      <TableControl
        icon="cards"
        label={label}
        word={pgettext("one word", "Unseen")}
        disabled={over}
        aria-expanded={wanted && !over}
        onClick={toggle}
      />
      {wanted && !over && (
        <SidePanel table={table} name="table-unseen" label={label}>
          <UnseenCards client={client} />
        </SidePanel>
      )}
    </>
  );
}
