/** The big screen. It never leaves its page, so neither a restart nor a new round can strand it. */
import { render } from "preact";
import type { Arrival } from "../../protocol.generated";
import { RaceClient } from "../../race/client";
import { element, pageData } from "../../ui/page";
import { keepAwake, steerByArrows } from "./appliance";
import { followRounds } from "./following";
import { Screen } from "./screen";

const client = new RaceClient(pageData<Arrival>("arrival"), "tv/");
// A later round's lobby may close, but a match's code lasts.
const { match, code } = client.state.race;
history.replaceState(null, "", `/races/${match?.code ?? code}/tv/`);
followRounds(client);
keepAwake();
steerByArrows();
render(<Screen client={client} />, element("screen"));

window.addEventListener("pageshow", (event) => event.persisted && location.reload());
