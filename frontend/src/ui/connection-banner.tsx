import { gettext } from "../i18n";
import { type ConnectionStatus, isFinal } from "../net/socket";
import { Button } from "./buttons";
import { connectionText } from "./connection-text";

export function ConnectionBanner({ status }: { status: ConnectionStatus }) {
  const trouble = connectionText(status);
  const final = isFinal(status);
  return (
    <div class="connection" role="status" data-connection={status} data-floating>
      {trouble && (
        <p class={final ? "notice error" : "notice warning"}>
          {!final && <span class="spinner" />}
          {trouble}
          {final && (
            <Button variant="small" onClick={() => location.reload()}>
              {gettext("Reload")}
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
