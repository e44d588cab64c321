import { gettext } from "../../i18n";
import { openDialog } from "../../ui/dialog";
import { Template } from "../../ui/fragment";
import { useSubscription } from "../../ui/subscription";
import { Tool } from "../play/toolbar";
import { server } from "./server-status";

export const playOnline = () => location.assign("/play/");

/** Replaces the site's menu. Offline it explains why; back online it leads to the site. */
export function OnlineButton() {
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
