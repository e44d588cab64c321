import { gettext } from "../../i18n";
import { openDialog } from "../../ui/dialog";
import { Template } from "../../ui/fragment";
import { useSubscription } from "../../ui/subscription";
import { Tool } from "../play/toolbar";
import { server } from "./server";

export const playOnline = () => location.assign("/play/");

/** Stands where the site's menu would: it says why there is none, then leads back to the site. */
export function Link() {
  useSubscription(server);
  const explain = () => openDialog(gettext("Offline"), () => <Template id="about" />);
  return server.reachable ? (
    <Tool
      icon="online"
      label={gettext("Play online")}
      word={gettext("Online")}
      onClick={playOnline}
    />
  ) : (
    <Tool icon="offline" label={gettext("Offline")} onClick={explain} />
  );
}
