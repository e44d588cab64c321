/** A returning player's front page: live lists, and the table of their game in progress. */
import { keepListsFresh } from "../../lists/refresh";
import { followLocalDate } from "../../ui/local-date";
import { byId, pageData } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import "../../board/fan.css";
import "../../lists/lists.css";
import "../daily/month.css";
import "./returning.css";

async function showGame(table: HTMLElement): Promise<void> {
  const { createViewer } = await import("../../board/viewer");
  createViewer(table, { settings: preferences.get() }).setView(pageData("your-board"), "none");
}

// If the table's code fails to load, the page works without it.
if (document.getElementById("your-board")) showGame(byId("your-table")).catch(() => {});
keepListsFresh();
followLocalDate();
