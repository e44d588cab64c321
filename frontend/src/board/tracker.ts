import "./tracker.css";
import { gettext } from "../i18n";
import { RANKS, SUITS } from "./cards";
import { element } from "./dom";
import { createPip, indexOf } from "./face";
import { unseen } from "./rules";
import type { BoardView } from "./types";
import { rankName, suitName } from "./words";

export interface Tracker {
  setView(view: BoardView, suits: number): void;
  destroy(): void;
}

/** A table of how many copies of each card are still face down or in the stock. */
export function createTracker(container: HTMLElement): Tracker {
  const ranks = [...RANKS].reverse();
  const headings = ranks.map((rank) =>
    element(
      "th",
      { scope: "col", "aria-label": rankName(rank) },
      rank === "T" ? "10" : indexOf(rank),
    ),
  );
  const body = element("tbody");
  const root = element(
    "table",
    { class: "board-tracker", "aria-label": gettext("Cards not yet seen") },
    element("thead", {}, element("tr", {}, element("td"), ...headings)),
    body,
  );
  const cells = new Map<string, HTMLElement>();

  function row(suit: string): HTMLElement {
    const pip = element("span", { role: "img", "aria-label": suitName(suit) }, createPip(suit));
    const created = element("tr", {}, element("th", { scope: "row" }, pip));
    for (const rank of ranks) cells.set(rank + suit, created.appendChild(element("td")));
    return created;
  }

  container.append(root);
  return {
    setView(view, suits) {
      if (body.childElementCount !== suits)
        body.replaceChildren(...[...SUITS.slice(0, suits)].map(row));
      for (const [face, count] of unseen(view, suits)) {
        const cell = cells.get(face);
        if (!cell || cell.textContent === String(count)) continue;
        cell.textContent = String(count);
        cell.classList.toggle("is-none", count === 0);
      }
    },
    destroy: () => root.remove(),
  };
}
