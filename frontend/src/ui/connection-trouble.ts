import { gettext } from "../i18n";
import type { LinkStatus } from "../net/socket";
import { errorText } from "./errors";

/** What is wrong with a link, or null if nothing is. */
export function troubleText(status: LinkStatus): string | null {
  const texts: Record<LinkStatus, string | null> = {
    connecting: null,
    open: null,
    slow: gettext("Slow connection…"),
    reconnecting: gettext("Connection lost. Reconnecting…"),
    busy: errorText("busy"),
    refused: gettext("Disconnected."),
    crowded: errorText("too_many_sockets"),
    "session-ended": null,
  };
  return texts[status];
}
