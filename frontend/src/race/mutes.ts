const KEY = "spider.muted";

/** The speakers whom this browser does not want to hear, in any room. */
export class MuteList {
  private readonly speakers = new Set<string>();

  constructor(private readonly onChange: () => void) {
    try {
      for (const speaker of localStorage.getItem(KEY)?.split(",") ?? []) this.speakers.add(speaker);
    } catch {
      // Storage is blocked: mutes last as long as the page.
    }
  }

  has(speaker: string): boolean {
    return this.speakers.has(speaker);
  }

  set(speakers: string[], muted: boolean): void {
    for (const speaker of speakers) this.speakers[muted ? "add" : "delete"](speaker);
    this.onChange();
    try {
      localStorage.setItem(KEY, [...this.speakers].join());
    } catch {
      // As above.
    }
  }
}
