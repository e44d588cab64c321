import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button, IconButton } from "../ui/buttons";

/** Most dropped connections recover sooner than this. */
const OFFER_AFTER_MS = 2000;

/** Offers an offline game when the connection is lost, if the service worker is installed. */
export function OfflineOffer({ accept }: { accept(): void }) {
  const [shown, show] = useState(false);
  useEffect(() => {
    const timer = setTimeout(
      () => show(Boolean(navigator.serviceWorker?.controller)),
      OFFER_AFTER_MS,
    );
    return () => clearTimeout(timer);
  }, []);
  if (!shown) return null;
  return (
    <div class="panel row centre">
      {gettext("This game will wait for you.")}
      <Button look="primary" onClick={accept}>
        {gettext("Play offline")}
      </Button>
      <IconButton icon="close" label={gettext("Close")} onClick={() => show(false)} />
    </div>
  );
}
