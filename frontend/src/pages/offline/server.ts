import { canReachServer } from "../../net/request";
import { Observable } from "../../observable";
import { hasAnythingToSend, sendAll } from "../../offline/sending";

const ASK_EVERY_MS = 10_000;

/** Whether the site answers. A browser that says that it is online may only have found a router. */
class Server extends Observable {
  /** Null until the first answer, or the lack of one. */
  reachable: boolean | null = null;
  private latest: Promise<boolean> | null = null;

  watch(): void {
    const ask = () => document.hidden || void this.ask();
    setInterval(ask, ASK_EVERY_MS);
    for (const event of ["online", "offline"]) window.addEventListener(event, ask);
    document.addEventListener("visibilitychange", ask);
    void this.ask();
  }

  /** Whatever waits to be sent, if it can be now. */
  async send(): Promise<void> {
    if (this.reachable && (await hasAnythingToSend())) await sendAll();
  }

  private async ask(): Promise<void> {
    const asking = canReachServer();
    this.latest = asking;
    const reachable = await asking;
    if (asking !== this.latest) return; // A question that hung must not undo a later answer.
    this.reachable = reachable;
    this.publish();
  }
}

export const server = new Server();
