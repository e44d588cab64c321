/** An arena's big screen. It never navigates, so a server restart cannot leave it on an error page. */

import { render } from "preact";
import { ArenaClient, type ArenaProps } from "../../arena/client";
import { ArenaClock } from "../../arena/clock";
import { FeaturedDuel } from "../../arena/featured-duel";
import { ArenaPodium } from "../../arena/podium";
import { playersText, StandingList } from "../../arena/standings";
import { termsText } from "../../arena/text";
import type { ArenaPage } from "../../protocol.generated";
import { ConnectionBanner } from "../../ui/connection-banner";
import { byId, pageData, reloadWhenRestored } from "../../ui/page";
import { useSubscription } from "../../ui/subscription";
import { FullScreenButton } from "../screen/controls";
import { QrInvitation, UnreachableNotice } from "../screen/invitation";
import { focusWithArrows, keepAwake } from "../screen/tv-mode";
import "../screen/screen.css";
import "../../arena/standings.css";
import "./arena-screen.css";

const ROWS = 10;

function Main({ client }: ArenaProps) {
  const { arena } = client;
  if (arena.phase === "finished") return <ArenaPodium client={client} />;
  return (
    <div class="screen-column">
      <header>
        <div>
          <h1>
            <bdi>{arena.name}</bdi>
          </h1>
          <p class="muted">{termsText(arena)}</p>
        </div>
        <ArenaClock client={client} />
      </header>
      {arena.phase === "running" && <FeaturedDuel client={client} />}
      <QrInvitation picture={client.address("qr.svg")} folder="/arenas/" code={arena.code} />
      {arena.phase === "waiting" && <UnreachableNotice />}
    </div>
  );
}

function Screen({ client }: ArenaProps) {
  useSubscription(client);
  const { phase, players, standings } = client.arena;
  return (
    <div class="screen-stage arena" data-phase={phase}>
      <ConnectionBanner status={client.connection} />
      <div class="arena-screen">
        <Main client={client} />
        <div class="screen-column">
          <h2>{playersText(players)}</h2>
          <StandingList
            client={client}
            rows={phase === "waiting" ? standings.slice(-ROWS) : standings.slice(0, ROWS)}
          />
          <div class="screen-controls">
            <FullScreenButton />
          </div>
        </div>
      </div>
    </div>
  );
}

const client = new ArenaClient(pageData<ArenaPage>("arena-page"), "tv/");
keepAwake();
focusWithArrows();
render(<Screen client={client} />, byId("screen"));

reloadWhenRestored();
