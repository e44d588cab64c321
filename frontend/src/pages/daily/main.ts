import { enableCopyButtons } from "../../ui/clipboard";
import { showLocalTimes } from "../../ui/local-time";
import "../leaderboards/standings.css";
import "./calendar.css";
import "./daily.css";

enableCopyButtons();
showLocalTimes();
