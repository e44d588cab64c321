import type { Recording } from "../../replay/recording";
import { mountReplay } from "../../replay/replay";
import { element, pageData } from "../../ui/page";
import "./replay-page.css";

const recording = pageData<Recording>("recording");
const { playhead } = mountReplay(element("replay"), {
  recordings: [{ ...recording, label: document.title }],
});

const playOn = element("play-on") as HTMLFormElement;
const step = playOn.elements.namedItem("step") as HTMLInputElement;
const button = playOn.querySelector("button") as HTMLButtonElement;
const winsAt = playOn.dataset.winsAt;
let linking: number | undefined;

playhead.subscribe(() => {
  step.value = String(playhead.step);
  button.disabled = step.value === winsAt;
  // The address leads back to this move. Browsers limit how often it may change.
  clearTimeout(linking);
  linking = window.setTimeout(() => history.replaceState(null, "", `#${playhead.step}`), 300);
});

if (/^#\d+$/.test(location.hash)) playhead.seek(Number(location.hash.slice(1)));
