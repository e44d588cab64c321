import { formatMoment, formatTimeOfDay } from "./format";

/** Puts each `<time data-local>` in the reader's zone, with its day if `data-local="date"`. */
export function showLocalTimes(): void {
  for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-local]")) {
    const format = time.dataset.local === "date" ? formatMoment : formatTimeOfDay;
    time.textContent = format(Date.parse(time.dateTime));
  }
}

/** Gives the browser's time zone to each `<input data-zone>`. */
export function fillZoneFields(): void {
  for (const field of document.querySelectorAll<HTMLInputElement>("input[data-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
