/** The head of a lobby, drawn like its link's preview: felt, cobwebs and a fan of cards. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { faceMetricsFor } from "../board/face-metrics";
import { drawPile } from "../board/pile";
import { element } from "../dom";
import { gettext } from "../i18n";
import { withNames } from "../ui/with-names";
import type { RoomProps } from "./client";
import { ClubLink } from "./club-link";
import { Terms } from "./terms";
import { racerName } from "./text";
import "./banner.css";

/** These cards are decoration, and belong to no deal. */
const FAN = ["9S", "8S", "7S", "6S", "5H", "4H", "3H"];

function Fan() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const metrics = faceMetricsFor(100, 140, false);
    const cards = FAN.map((face, index) => {
      const card = drawPile(element("div"), face, metrics);
      card.style.setProperty("--turn", String(index - 3));
      return card;
    });
    holder.current?.replaceChildren(...cards);
  }, []);
  return <div class="banner-fan" aria-hidden="true" ref={holder} />;
}

/** Only in a first round, and only if the host has a name. */
function Inviter({ client }: RoomProps) {
  const { race, seats, you } = client.state;
  if (you.host || (race.match?.round ?? 1) > 1) return null;
  const host = seats.find(({ seat }) => seat === race.host);
  const isNameless = host?.player.kind === "guest" && !host.player.nickname;
  const name = host ? !isNameless && racerName(host) : client.page.host_name;
  if (!name) return null;
  return <p class="banner-inviter">{withNames(gettext("%(name)s invites you"), { name })}</p>;
}

type Props = RoomProps & { title: string; children?: ComponentChildren };

export function Banner({ client, title, children }: Props) {
  return (
    <>
      <ClubLink client={client} />
      <header class="lobby-banner" data-felt="green">
        <Inviter client={client} />
        <h1>{title}</h1>
        <Terms race={client.state.race} />
        {children}
        <Fan />
      </header>
    </>
  );
}
