const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
};

/** Puts each `<time data-local>` in the reader's zone, with its day if `data-local="date"`. */
export function showLocalTimes(): void {
  // The browser's own variant of the page's language knows whether it is 13:00 or 1:00 PM.
  const { lang } = document.documentElement;
  const language = navigator.languages.find((one) => one.startsWith(lang)) ?? lang;
  for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-local]")) {
    const style = time.dataset.local === "date" ? DAY_AND_TIME : { timeStyle: "short" as const };
    time.textContent = new Date(time.dateTime).toLocaleString(language, style);
  }
}
