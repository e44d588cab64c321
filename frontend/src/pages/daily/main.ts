import "../../board/fan.css";
import { faceMetricsFor } from "../../board/face-metrics";
import { applyLooks } from "../../board/looks";
import { drawPile } from "../../board/pile";
import { enableCopyButtons } from "../../ui/clipboard";
import { followLocalDate } from "../../ui/local-date";
import { showLocalTimes } from "../../ui/local-time";
import { preferences } from "../../ui/preferences";
import "../leaderboards/standings.css";
import "./calendar.css";
import "./daily.css";

const settings = preferences.get();
const metrics = faceMetricsFor(100, 140, settings.large_print);

for (const felt of document.querySelectorAll<HTMLElement>(".daily-felt")) {
  applyLooks(felt, settings);
}
for (const card of document.querySelectorAll<HTMLElement>(".card-fan [data-face]")) {
  drawPile(card, card.dataset.face ?? "", metrics);
}
followLocalDate();
enableCopyButtons();
showLocalTimes();
