/** The big screen. It never navigates, so a server restart cannot leave it on an error page. */

import { render } from "preact";
import type { Arrival } from "../../protocol.generated";
import { RaceClient } from "../../race/client";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";
import { keepAwake, steerByArrows } from "./appliance";
import { followRounds } from "./following";
import { Screen } from "./screen";

const client = new RaceClient(pageData<Arrival>("arrival"), "tv/");
// Use the match's code in the URL, since a later round's lobby may expire.
const { match, code } = client.state.race;
history.replaceState(null, "", `/races/${match?.code ?? code}/tv/`);
followRounds(client);
keepAwake();
steerByArrows();
render(<Screen client={client} />, byId("screen"));

reloadWhenRestored();
