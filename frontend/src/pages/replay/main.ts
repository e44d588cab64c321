import type { Recording } from "../../protocol.generated";
import type { Playhead } from "../../replay/playhead";
import { withPace } from "../../replay/recording";
import { mountReplay } from "../../replay/replay";
import { element, pageData } from "../../ui/page";
import "./replay-page.css";

/** Keeps "play on from here" pointing at the move on show. */
function follow(playhead: Playhead, form: HTMLFormElement): void {
  const step = form.elements.namedItem("step") as HTMLInputElement;
  const button = form.querySelector("button") as HTMLButtonElement;
  playhead.subscribe(() => {
    step.value = String(playhead.step);
    button.disabled = step.value === form.dataset.winsAt;
  });
}

const { recording, timed } = withPace(pageData<Recording>("recording"));
const { playhead } = mountReplay(element("replay"), {
  recordings: [{ ...recording, label: document.title }],
  timed,
});
const playOn = document.getElementById("play-on");
if (playOn instanceof HTMLFormElement) follow(playhead, playOn);

function followAddress(): void {
  playhead.seek(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : playhead.step);
}
followAddress();
window.addEventListener("hashchange", followAddress);

// The address leads back to this move. Browsers limit how often it may change.
let linking: number | undefined;
playhead.subscribe(() => {
  clearTimeout(linking);
  linking = window.setTimeout(() => history.replaceState(null, "", `#${playhead.step}`), 300);
});
