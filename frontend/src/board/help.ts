import { element } from "../dom";
import { gettext, pgettext } from "../i18n";
import type { BoardOptions } from "./types";

type Row = [keys: string[], meaning: string];

function keyRows({ onUndo, onRedo, onHint, noStock, shortcuts = [] }: BoardOptions): Row[] {
  const rows: (Row | undefined)[] = [
    [
      ["1", "…", "0"],
      gettext(
        "Pick up from a column, then drop on another. The same key twice plays the best move.",
      ),
    ],
    [["←", "→"], gettext("Go from column to column")],
    [[pgettext("key", "Enter"), pgettext("key", "Space")], gettext("Pick up or drop")],
    [["↑", "↓"], gettext("Hold more or fewer cards")],
    [[pgettext("key", "Esc")], gettext("Put the cards back")],
    [["F"], gettext("Fan out a tall column")],
    noStock ? undefined : [["D"], gettext("Deal from the stock")],
    onUndo && [["U", "Z"], gettext("Undo the last action")],
    onRedo && [["R", "Y"], gettext("Redo what was undone")],
    onHint && [["H"], gettext("Show a hint")],
    ...shortcuts.map(({ key, meaning }): Row | undefined =>
      meaning ? [[key], meaning] : undefined,
    ),
    [["?"], gettext("Show this sheet")],
  ];
  return rows.filter((row) => row !== undefined);
}

function list(rows: [term: (Node | string)[], meaning: string][]): HTMLElement {
  const items = rows.flatMap(([term, meaning]) => [
    element("dt", {}, ...term),
    element("dd", {}, meaning),
  ]);
  return element("dl", {}, ...items);
}

export function showHelp(root: HTMLElement, options: BoardOptions): void {
  if (root.querySelector(".board-help")) return;
  const key = (name: string) => (name === "…" ? name : element("kbd", {}, name));
  const close = element("button", { type: "button" }, gettext("Close"));
  const sheet = element(
    "div",
    {},
    element("header", {}, element("h2", {}, gettext("Controls")), close),
    element("h3", {}, gettext("Mouse and touch")),
    list([
      [[gettext("Tap")], gettext("Send a card or a run to the best column")],
      [
        [gettext("Drag")],
        options.onTransfer
          ? gettext("Choose the column yourself. A stack of mixed suits goes a piece at a time.")
          : gettext("Choose the column yourself"),
      ],
      [[gettext("Long press")], gettext("Fan out a tall column")],
    ]),
    element("h3", {}, gettext("Keyboard")),
    list(keyRows(options).map(([keys, meaning]) => [keys.map(key), meaning])),
    element("footer", {}, gettext("Court figures by Adrian Kennard (CC0).")),
  );
  const dialog = element(
    "dialog",
    { class: "board-help", "aria-label": gettext("Controls") },
    sheet,
  );
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target === close) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
}
