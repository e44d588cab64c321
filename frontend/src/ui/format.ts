import { gettext, ngettext, pgettext } from "../i18n";
import type { GameInfo, PlayerInfo } from "../protocol.generated";

/** As on a stopwatch: 0:07, 12:34, 1:02:03. */
export function formatClock(milliseconds: number): string {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** In words, for a time limit or a wait: 45 s, 10 min, 1 h 30 min. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(Math.max(0, milliseconds) / 1000);
  const parts = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "min"],
    [seconds % 60, "s"],
  ] as const;
  const words = parts.filter(([count]) => count).map(([count, unit]) => `${count}\u00a0${unit}`);
  return words.join(" ") || "0\u00a0s";
}

/** The browser's regional variant of the page's language, which decides 13:00 or 1:00 PM. */
function regionalLocale(): string {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
}

/** A day and a time in the browser's zone, written as in the player's region. */
export function formatMoment(instant: number): string {
  const day = { weekday: "long", day: "numeric", month: "long" } as const;
  const time = { hour: "numeric", minute: "2-digit" } as const;
  const first = pgettext("first day of a month", "1"); // Intl has no ordinal for French
  return new Intl.DateTimeFormat(regionalLocale(), { ...day, ...time })
    .formatToParts(instant)
    .map(({ type, value }) => (type === "day" && value === "1" ? first : value))
    .join("");
}

export function formatTimeOfDay(instant: number): string {
  return new Date(instant).toLocaleTimeString(regionalLocale(), { timeStyle: "short" });
}

export function formatPercent(percent: number): string {
  return (percent / 100).toLocaleString(document.documentElement.lang, { style: "percent" });
}

export function suitsText(count: number): string {
  return ngettext("%(count)s suit", "%(count)s suits", count);
}

/** A graded deal is one that the solver, which sees the hidden cards, has won. */
export function gradeText(grade: GameInfo["grade"]): string {
  const texts = {
    easy: gettext("An easy deal that can be won."),
    medium: gettext("A medium deal that can be won."),
    hard: gettext("A hard deal that can be won."),
  };
  return grade ? texts[grade] : "";
}

export function sprintText(goal: number): string {
  return ngettext("Sprint to %(count)s run", "Sprint to %(count)s runs", goal);
}

function labelledAsBot(nickname: string): string {
  return gettext("%(nickname)s (bot)", { nickname });
}

export function playerName({ name, kind, nickname, banned, bot }: PlayerInfo): string {
  switch (kind) {
    case "account":
      return bot ? labelledAsBot(name) : name;
    case "guest":
      return gettext("Guest %(number)s", { number: name });
    case "bot":
      return labelledAsBot(nickname ?? name);
    case "deleted":
      return banned ? gettext("Banned player") : gettext("Deleted player");
  }
}
