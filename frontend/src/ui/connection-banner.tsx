import { gettext } from "../i18n";
import type { LinkStatus } from "../net/socket";
import { Button } from "./buttons";
import { errorText } from "./errors";

/** Says so while the connection is in trouble. */
export function ConnectionBanner({ status }: { status: LinkStatus }) {
  return (
    <div class="connection" role="status" data-connection={status}>
      {(status === "slow" || status === "reconnecting") && (
        <p class="notice warning">
          <span class="spinner" />
          {status === "slow"
            ? gettext("Slow connection…")
            : gettext("Connection lost. Reconnecting…")}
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
