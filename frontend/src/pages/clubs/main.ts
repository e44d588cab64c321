import { askForPushWithReminders } from "../../notices/reminders";
import { enableCopyButtons } from "../../ui/clipboard";
import { fillZoneFields, showLocalTimes } from "../../ui/local-time";
import "../../lists/lists.css";
import "./clubs.css";

/** A longer timeout would overflow and fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

enableCopyButtons();
showLocalTimes();
fillZoneFields();
askForPushWithReminders();

for (const button of document.querySelectorAll<HTMLElement>("[data-due-in]")) {
  const wait = Math.min(Number(button.dataset.dueIn), MAX_TIMEOUT_MS);
  setTimeout(() => button.removeAttribute("hidden"), wait);
}
