import { gettext } from "../i18n";
import type { LinkStatus } from "../net/socket";
import { Button } from "./buttons";
import { errorText } from "./errors";

/** Says so while the connection is in trouble. */
export function ConnectionBanner({ status }: { status: LinkStatus }) {
  const waiting: Partial<Record<LinkStatus, string>> = {
    slow: gettext("Slow connection…"),
    reconnecting: gettext("Connection lost. Reconnecting…"),
    busy: errorText("busy"),
  };
  return (
    <div class="connection" role="status" data-connection={status}>
      {waiting[status] && (
        <p class="notice warning">
          <span class="spinner" />
          {waiting[status]}
        </p>
      )}
      {(status === "refused" || status === "crowded") && (
        <p class="notice error">
          {status === "crowded" ? errorText("too_many_sockets") : gettext("Disconnected.")}
          <Button look="small" onClick={() => location.reload()}>
            {gettext("Reload")}
          </Button>
        </p>
      )}
    </div>
  );
}
