import { gettext } from "../i18n";
import type { ConnectionStatus } from "../net/socket";
import { errorText } from "./errors";

/** The message for a connection's status, or null if it needs none. */
export function connectionText(status: ConnectionStatus): string | null {
  const texts: Record<ConnectionStatus, string | null> = {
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
