import { withStorage } from "../storage";

const KEY = "spider.muted";

/** The speakers that the player has muted, in all rooms. */
export class MuteList {
  private readonly speakers = new Set(withStorage((storage) => storage.getItem(KEY)?.split(",")));

  constructor(private readonly onChange: () => void) {}

  has(speaker: string): boolean {
    return this.speakers.has(speaker);
  }

  set(speakers: string[], muted: boolean): void {
    for (const speaker of speakers) this.speakers[muted ? "add" : "delete"](speaker);
    this.onChange();
    withStorage((storage) => storage.setItem(KEY, [...this.speakers].join()));
  }
}
