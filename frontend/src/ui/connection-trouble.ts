import { gettext } from "../i18n";
import type { LinkStatus } from "../net/socket";
import { errorText } from "./errors";

/** The message for a connection's status, or null if it needs none. */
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
