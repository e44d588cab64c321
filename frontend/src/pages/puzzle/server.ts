import { gettext } from "../../i18n";
import { request } from "../../net/request";
import type { PuzzleVerdict } from "../../protocol.generated";
import type { Ask } from "./attempt";

const RETRY_MS = 1500;

function refusalText(status: number): string {
  return status === 429
    ? gettext("Too many new players have come from your network. Wait a few minutes, or sign in.")
    : gettext("This page is out of date. Reload it to continue.");
}

/** Asks again for as long as the network or the server is down, and calls `onDelay` each time. */
export function askServer(form: HTMLFormElement, onDelay: () => void): Ask {
  return async (asked) => {
    const body = new FormData(form);
    if (asked !== "solution") body.set("line", JSON.stringify(asked));
    for (;;) {
      try {
        const address = asked === "solution" ? "solution/" : "moves/";
        // With `keepalive`, a move made just before a reload still reaches the server.
        const response = await request(address, { method: "POST", body, keepalive: true });
        if (response.ok) return (await response.json()) as PuzzleVerdict;
        if (response.status < 500) return refusalText(response.status);
      } catch {}
      onDelay();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  };
}
