import { gettext } from "../i18n";
import { isFinal, type LinkStatus } from "../net/socket";
import { Button } from "./buttons";
import { troubleText } from "./connection-trouble";

export function ConnectionBanner({ status }: { status: LinkStatus }) {
  const trouble = troubleText(status);
  const final = isFinal(status);
  return (
    <div class="connection" role="status" data-connection={status} data-floating>
      {trouble && (
        <p class={final ? "notice error" : "notice warning"}>
          {!final && <span class="spinner" />}
          {trouble}
          {final && (
            <Button look="small" onClick={() => location.reload()}>
              {gettext("Reload")}
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
