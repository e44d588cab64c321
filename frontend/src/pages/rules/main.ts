import "./rules.css";
import { viewOf } from "../../board/diagram";
import { createViewer } from "../../board/viewer";
import { preferences } from "../../ui/preferences";
import { drawPile } from "./pile";

const unknown = (count: number) => "XX ".repeat(count);
const settings = preferences.get();

for (const pile of document.querySelectorAll<HTMLElement>("[data-pile]")) {
  pile.classList.toggle("is-four-colour", settings.four_colour);
  drawPile(pile, pile.dataset.pile ?? "", Number(pile.dataset.marked ?? 0));
}

for (const table of document.querySelectorAll<HTMLElement>("[data-opening]")) {
  const faces = table.dataset.opening?.split(" ") ?? [];
  const columns = faces.map((face, column) => `${unknown(column < 4 ? 5 : 4)}| ${face}`);
  createViewer(table, { settings }).setView(viewOf(columns, unknown(50)), "deal");
}
