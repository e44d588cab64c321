/** The lines that the visitor has tried here. Each change is saved by itself. */
import type { Play } from "../../board/types";
import { randomId } from "../../net/random-id";
import { Observable } from "../../observable";
import type { StudyPage, VariationInfo } from "../../protocol.generated";
import type { Failure } from "../../ui/job";
import { inTurn, post } from "./posting";

const SAVE_AFTER_MS = 500;

export const startsWith = (line: Play[], start: Play[]) =>
  start.every((play, index) => String(play) === String(line[index]));

export class Variations extends Observable {
  all: VariationInfo[];
  failure: Failure | null = null;
  private readonly unsaved = new Set<VariationInfo>();
  /** What the server was last known to have. From it, the server can tell another tab's work. */
  private readonly stored = new Map<string, { plays: Play[]; note: string }>();
  private sending = 0;
  private timer: number | undefined;

  constructor(private readonly page: StudyPage) {
    super();
    this.all = page.variations;
    for (const { id, plays, note } of this.all) this.stored.set(id, { plays, note });
  }

  get saved(): boolean {
    return this.unsaved.size === 0 && this.sending === 0;
  }

  /** The visitor's variation that holds these plays: one that has them, grows to them, or is new. */
  holding(step: number, plays: Play[], open?: VariationInfo): VariationInfo {
    const own = [...(open ? [open] : []), ...this.all].filter(
      (one) => one.step === step && one.author === null,
    );
    const found = own.find((one) => startsWith(one.plays, plays));
    if (found) return found;
    const shorter = own.find((one) => startsWith(plays, one.plays));
    const variation = shorter ?? { id: randomId(), step, plays, note: "", author: null };
    if (!shorter) this.all = [...this.all, variation].sort((a, b) => a.step - b.step);
    this.change(variation, { plays });
    return variation;
  }

  /** A variation with no plays is deleted. */
  change(variation: VariationInfo, changes: Partial<VariationInfo>): void {
    Object.assign(variation, changes);
    this.all = this.all.filter(({ plays }) => plays.length > 0);
    this.unsaved.add(variation);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.publish();
  }

  save(): void {
    this.failure = null;
    // Deletions go first, since they make room for the others.
    const waiting = [...this.unsaved].sort((a, b) => a.plays.length - b.plays.length);
    for (const variation of waiting) void inTurn(() => this.send(variation));
    this.publish();
  }

  /** For a page that is closing, and will not see its turn come. */
  saveAtOnce(): void {
    for (const variation of [...this.unsaved]) void this.send(variation);
  }

  private async send(variation: VariationInfo): Promise<void> {
    if (!this.unsaved.delete(variation)) return;
    const { id, step, plays, note } = variation;
    const was = this.stored.get(id) ?? { plays: [], note: "" };
    this.stored.set(id, { plays, note });
    this.sending++;
    const answer = await post(`/variations/${id}/`, {
      ...this.page.subject,
      step: String(step),
      line: JSON.stringify(plays),
      line_was: JSON.stringify(was.plays),
      // Only if it was written here, since another tab may have a newer one.
      ...(note !== was.note && { note }),
      note_was: was.note,
    });
    this.sending--;
    if ("unreachable" in answer) {
      this.failure = answer as Failure;
      this.unsaved.add(variation);
      this.stored.set(id, was);
    }
    this.publish();
  }
}
