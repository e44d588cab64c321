/** A tip that points at a column or at the stock, and stays until it is replaced. */

import { element } from "../dom";
import { columnX } from "./layout";
import { spotsIn } from "./render";
import type { BoardState } from "./state";
import type { Tip } from "./types";

const GAP = 10;

export function createCallout(state: BoardState) {
  const callout = element("p", { class: "board-callout", "aria-hidden": "true", hidden: "" });
  state.root.append(callout);
  let shown: Tip | null = null;

  /** Call it again whenever the layout changes. */
  function place(): void {
    const { layout, view } = state;
    if (!shown || !view) return;
    const { stock, field, cardWidth, cardHeight } = layout;
    const { at } = shown;
    const x = at === "stock" ? stock.x + stock.width / 2 : columnX(layout, at) + cardWidth / 2;
    const card = at === "stock" ? stock.y : (spotsIn(state, view, at).at(-1)?.y ?? field.y);
    const { offsetWidth: width, offsetHeight: height } = callout;
    const below = card + cardHeight + GAP;
    // In a rail, the buttons are just above the stock.
    const isBeside = at === "stock" && layout.shelf === "rail";
    const fitsBelow = at !== "stock" && below + height <= field.y + field.height;
    const left = Math.max(Math.min(x - width / 2, field.x + field.width - width - GAP), field.x);
    const above = isBeside ? card + (cardHeight - height) / 2 : card - GAP - height;
    const side = layout.leftHanded ? "left" : "right";
    callout.dataset.points = isBeside ? side : fitsBelow ? "up" : "down";
    callout.style.translate = `${Math.round(left)}px ${Math.round(fitsBelow ? below : above)}px`;
    callout.style.setProperty("--arrow", `${x - left}px`);
  }

  function show(tip: Tip | null): void {
    shown = tip;
    callout.hidden = !tip;
    callout.textContent = tip?.text ?? "";
    place();
  }

  return { show, place };
}
