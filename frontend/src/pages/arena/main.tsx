/** An arena, from its countdown to its podium, for players and spectators alike. */

import { render } from "preact";
import { ArenaRoom } from "../../arena/arena";
import { ArenaClient } from "../../arena/client";
import { askForPushWithReminders } from "../../notices/reminders";
import type { ArenaPage } from "../../protocol.generated";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";

const client = new ArenaClient(pageData<ArenaPage>("arena-page"));
// A refused nickname renders this page at the form's URL, which cannot be reloaded or shared.
if (client.page.nickname_error) history.replaceState(null, "", client.address());
askForPushWithReminders();
render(<ArenaRoom client={client} />, byId("arena"));

reloadWhenRestored();
