/** A race's room, from its lobby to its results, for racers and spectators alike. */

import { render } from "preact";
import type { RoomPage } from "../../protocol.generated";
import { RaceClient } from "../../race/client";
import { HeaderTools } from "../../race/header-tools";
import { followMatch, followQueue } from "../../race/next-round";
import { RaceRoom } from "../../race/room";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";
import { followAchievements } from "./achievements";

const client = RaceClient.of(pageData<RoomPage>("room-page"));
// A refused nickname renders this page at the form's URL, which cannot be reloaded or shared.
if (client.page.nickname_error) history.replaceState(null, "", client.address());
followMatch(client);
followQueue(client);
render(<RaceRoom client={client} />, byId("race"));
render(<HeaderTools client={client} />, byId("header-tools"));

followAchievements(client);
reloadWhenRestored();
