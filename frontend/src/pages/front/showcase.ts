/** Plays the race or replay named in the caption, only while it is in view and not paused. */
import type { Viewer } from "../../board/types";
import { createViewer } from "../../board/viewer";
import { byId } from "../../ui/page";
import { preferences, prefersReducedMotion } from "../../ui/preferences";
import { type Feed, liveFeed, replayFeed } from "./feeds";

export class Showcase {
  private readonly pause = byId("showcase-pause");
  private readonly delay = byId("showcase-delay");
  private paused = prefersReducedMotion();
  private seen = false;
  private shown: { source: string; viewer: Viewer; feed: Feed } | undefined;

  constructor() {
    this.pause.hidden = false;
    this.pause.addEventListener("click", () => {
      this.paused = !this.paused;
      this.follow(this.seen);
    });
  }

  follow(seen: boolean): void {
    this.seen = seen;
    this.pause.setAttribute("aria-pressed", String(this.paused));
    const named = document.querySelector<HTMLElement>(
      "#showcase :is([data-race], [data-recording])",
    );
    const { race, recording } = named?.dataset ?? {};
    const source = race ?? recording;
    if (seen && source && source !== this.shown?.source) {
      this.shown?.feed.close();
      this.shown?.viewer.destroy();
      const viewer = createViewer(byId("showcase-table"), { settings: preferences.get() });
      this.delay.replaceChildren();
      const feed = race ? liveFeed(race, viewer, this.delay) : replayFeed(source, viewer);
      this.shown = { source, viewer, feed };
    }
    this.shown?.feed.setMoving(seen && !this.paused);
  }
}
