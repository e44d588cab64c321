import { copyFrom } from "../../ui/clipboard";
import "../leaderboards/standings.css";
import "./daily.css";

const result = document.querySelector<HTMLTextAreaElement>("#to-share");
const button = document.querySelector<HTMLButtonElement>("#copy-result");
const label = button?.querySelector("span");
if (result && button && label) {
  const invitation = label.textContent;
  button.addEventListener("click", async () => {
    if (await copyFrom(result)) label.textContent = button.dataset.copied ?? invitation;
  });
  button.addEventListener("focus", () => {
    label.textContent = invitation;
  });
}

// The browser's own variant of the page's language knows whether it is 13:00 or 1:00 PM.
const { lang } = document.documentElement;
const language = navigator.languages.find((one) => one.startsWith(lang)) ?? lang;
for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleTimeString(language, { timeStyle: "short" });
}
