/** Invisible buttons for keyboards and screen readers: one per column, and one for the stock. */

import { element, updateAttribute } from "../dom";
import { gettext } from "../i18n";
import { COLUMNS } from "./cards";
import { columnX } from "./layout";
import { placeBox } from "./render";
import { type BoardState, playableView, shownView } from "./state";
import { describeColumn, describeRuns, describeStock } from "./text";

export interface Buttons {
  columns: HTMLButtonElement[];
  stock: HTMLButtonElement;
  runs: HTMLElement;
}

export function createButtons(state: BoardState): Buttons {
  const columns = Array.from({ length: COLUMNS }, (_, column) =>
    element("button", {
      type: "button",
      class: "board-column",
      tabindex: column === 0 ? "0" : "-1",
      "data-column": String(column),
      "data-key": String((column + 1) % COLUMNS),
    }),
  );
  const stock = element("button", { type: "button", class: "board-stock" });
  const runs = element("p", { class: "board-log visually-hidden" });
  // In a toolbar, screen readers pass the arrow and column keys on to the page.
  const toolbar = element("div", { role: "toolbar", "aria-label": gettext("Columns") }, ...columns);
  state.root.append(toolbar, stock, runs);
  return { columns, stock, runs };
}

export function placeButtons({ layout, controls, root }: BoardState, buttons: Buttons): void {
  const { field, cardWidth } = layout;
  for (const [column, button] of buttons.columns.entries()) {
    placeBox(button, {
      x: columnX(layout, column),
      y: field.y,
      width: cardWidth,
      height: field.height,
    });
  }
  placeBox(buttons.stock, layout.stock);
  root.classList.toggle("has-keys", field.y >= 20);
  const { x, y, width } = layout.controls;
  if (controls)
    Object.assign(controls.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
}

export function labelButtons(state: BoardState, { columns, stock, runs }: Buttons): void {
  const view = shownView(state);
  const disabled = playableView(state) ? null : "true";
  for (const button of [...columns, stock]) {
    updateAttribute(button, "hidden", view ? null : "");
    updateAttribute(button, "aria-disabled", disabled);
  }
  if (!view) return;
  for (const [column, button] of columns.entries()) {
    updateAttribute(button, "aria-label", describeColumn(view, column));
  }
  updateAttribute(stock, "aria-label", describeStock(view));
  updateAttribute(stock, "data-deals", String(Math.ceil(view.stock.length / COLUMNS)));
  const completed = describeRuns(view, state.goal);
  if (runs.textContent !== completed) runs.textContent = completed;
}
