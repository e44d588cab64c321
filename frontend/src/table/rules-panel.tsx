/** The rules in brief. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { faceMetricsFor } from "../board/face-metrics";
import { applyLooks } from "../board/looks";
import { drawPile } from "../board/pile";
import { element } from "../dom";
import { gettext } from "../i18n";
import { IconButton } from "../ui/buttons";
import { preferences } from "../ui/preferences";
import { SidePanel } from "./side-panel";
import { TableControl } from "./table-control";
import "./rules-panel.css";

/** `cards` is a column, written as for `viewOf`. */
function Rule({ cards, text }: { cards: string; text: string }) {
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!picture.current) return;
    applyLooks(picture.current, preferences.get());
    const pile = drawPile(element("div"), cards, faceMetricsFor(32, 45, false));
    picture.current.replaceChildren(pile);
  }, [cards]);
  return (
    <li>
      <div class="table-rule-picture" aria-hidden="true" ref={picture} />
      {text}
    </li>
  );
}

function Rules({ onClose }: { onClose(): void }) {
  return (
    <>
      <header>
        <h2>{gettext("Rules")}</h2>
        {navigator.onLine && (
          <a href="/rules/" target="_blank" rel="noopener">
            {gettext("More detail")}
          </a>
        )}
        <IconButton icon="close" label={gettext("Close the rules")} onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0}>
        <Rule
          cards="KS QS JS"
          text={gettext("Build a run: King down to Ace in one suit. It then leaves the table.")}
        />
        <Rule cards="7H 6S" text={gettext("A card goes on the next higher card, in any suit.")} />
        <Rule cards="9H 8H 7H" text={gettext("Cards in order and in one suit move together.")} />
        <Rule cards="" text={gettext("An empty column takes any card.")} />
        <Rule
          cards="XX XX XX |"
          text={gettext("The stock deals a card onto every column. None may be empty.")}
        />
      </ul>
    </>
  );
}

/** The button that opens the rules in `table`, a `.game-table`. */
export function RulesControl({ table }: { table: HTMLElement }) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLElement | null>(null);
  function close(): void {
    opener.current?.focus();
    setOpen(false);
  }
  return (
    <>
      <TableControl
        icon="book"
        label={gettext("Rules")}
        aria-expanded={open}
        onClick={({ currentTarget }) => {
          opener.current = currentTarget;
          setOpen(!open);
        }}
      />
      {open && (
        <SidePanel table={table} name="table-rules" label={gettext("Rules")} onEscape={close}>
          <Rules onClose={close} />
        </SidePanel>
      )}
    </>
  );
}
