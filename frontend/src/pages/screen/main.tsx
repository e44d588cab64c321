/** The big screen. It never navigates, so a server restart cannot leave it on an error page. */

import { render } from "preact";
import type { RoomPage } from "../../protocol.generated";
import { RaceClient } from "../../race/client";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";
import { followRounds } from "./follow-rounds";
import { Screen } from "./screen";
import { focusWithArrows, keepAwake } from "./tv-mode";

const client = RaceClient.of(pageData<RoomPage>("room-page"), "tv/");
// Use the match's code in the URL, since a later round's lobby may expire.
const { match, code } = client.state.race;
history.replaceState(null, "", `/races/${match?.code ?? code}/tv/`);
followRounds(client);
keepAwake();
focusWithArrows();
render(<Screen client={client} />, byId("screen"));

reloadWhenRestored();
