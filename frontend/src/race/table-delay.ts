/** In a delayed race, a table is shown only as far as the cards that every racer has seen. */
import { ngettext, pgettext } from "../i18n";
import "./table-delay.css";

/** Fills in the strip beside a table that is shown after `shown` of its racer's `made` moves. */
export function showDelay(strip: HTMLElement, shown: number, made: number): void {
  const behind = Math.max(0, made - shown);
  strip.textContent = behind
    ? ngettext("Table is %(count)s move behind", "Table is %(count)s moves behind", behind)
    : pgettext("table", "Up to date");
  strip.style.setProperty("--shown", String(behind ? shown / made : 1));
}
