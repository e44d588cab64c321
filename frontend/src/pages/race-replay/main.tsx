/** A finished race's boards, side by side on one clock. */
import { gettext } from "../../i18n";
import type { Recording } from "../../protocol.generated";
import { mountReplay } from "../../replay/replay";
import { openDialog } from "../../ui/dialog";
import { Template } from "../../ui/fragment";
import { byId, pageData } from "../../ui/page";
import "./race-replay.css";

mountReplay(byId("replay"), pageData<Recording[]>("recordings"));

byId("choose-boards").addEventListener("click", () =>
  openDialog(gettext("Racers"), () => <Template id="boards" />),
);
