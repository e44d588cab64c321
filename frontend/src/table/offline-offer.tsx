import { useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button, IconButton } from "../ui/buttons";
import { useTimeout } from "../ui/hooks";

/** Most dropped connections recover sooner than this. */
const OFFER_AFTER_MS = 2000;

/** Offers an offline game when the connection is lost, if the service worker is installed. */
export function OfflineOffer({ accept }: { accept(): void }) {
  const [shown, show] = useState(false);
  useTimeout(() => show(Boolean(navigator.serviceWorker?.controller)), OFFER_AFTER_MS, []);
  if (!shown) return null;
  return (
    <div class="panel row centre">
      {gettext("This game will wait for you.")}
      <Button variant="primary" onClick={accept}>
        {gettext("Play offline")}
      </Button>
      <IconButton icon="close" label={gettext("Close")} onClick={() => show(false)} />
    </div>
  );
}
