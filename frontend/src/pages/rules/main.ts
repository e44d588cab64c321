import "./rules.css";
import { viewOf } from "../../board/diagram";
import { faceMetricsFor } from "../../board/face-metrics";
import { applyLooks } from "../../board/looks";
import { drawPile } from "../../board/pile";
import { createViewer } from "../../board/viewer";
import { preferences } from "../../ui/preferences";

const unknown = (count: number) => "XX ".repeat(count);
const settings = preferences.get();
// Dimming is forced on, because the text describes it.
const looks = { ...settings, dimming: true };
const metrics = faceMetricsFor(100, 140, settings.large_print);

for (const felt of document.querySelectorAll<HTMLElement>(".rules-felt")) applyLooks(felt, looks);

for (const pile of document.querySelectorAll<HTMLElement>("[data-pile]")) {
  drawPile(pile, pile.dataset.pile ?? "", metrics, Number(pile.dataset.marked ?? 0));
}

for (const table of document.querySelectorAll<HTMLElement>("[data-opening]")) {
  const faces = table.dataset.opening?.split(" ") ?? [];
  const columns = faces.map((face, column) => `${unknown(column < 4 ? 5 : 4)}| ${face}`);
  createViewer(table, { settings }).setView(viewOf(columns, unknown(50)), "deal");
}
