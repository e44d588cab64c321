import { canReachServer } from "../../net/request";
import { Observable } from "../../observable";
import { hasUploads, uploadAll } from "../../offline/upload";

const ASK_EVERY_MS = 10_000;

/** Polls the server, since a browser reports being online even behind a dead router. */
class ServerStatus extends Observable {
  /** Null until the first check ends. */
  reachable: boolean | null = null;
  private latest: Promise<boolean> | null = null;

  watch(): void {
    const ask = () => document.hidden || void this.ask();
    setInterval(ask, ASK_EVERY_MS);
    for (const event of ["online", "offline"]) window.addEventListener(event, ask);
    document.addEventListener("visibilitychange", ask);
    void this.ask();
  }

  /** Uploads any waiting games and settings, if the server is reachable. */
  async send(): Promise<void> {
    if (this.reachable && (await hasUploads())) await uploadAll();
  }

  private async ask(): Promise<void> {
    const asking = canReachServer();
    this.latest = asking;
    const reachable = await asking;
    if (asking !== this.latest) return; // A slow check must not override a later one.
    this.reachable = reachable;
    this.publish();
  }
}

export const server = new ServerStatus();
