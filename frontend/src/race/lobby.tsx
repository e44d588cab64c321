import { useState } from "preact/hooks";
import { gettext, interpolate, ngettext } from "../i18n";
import type { SeatInfo } from "../protocol.generated";
import { Button, IconButton } from "../ui/buttons";
import { CopyLink } from "../ui/copy-link";
import { confirmDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { naming } from "../ui/naming";
import { BotButtons } from "./bots";
import { ChatPanel } from "./chat";
import type { RaceClient } from "./client";
import { LeaveButton, LobbyActions } from "./lobby-actions";
import { Stakes } from "./stakes";
import { tintOf } from "./state";
import { SeedProof, spectatorRule, Terms } from "./terms";
import { placingRule, racerName } from "./words";
import "./lobby.css";

function Seat({ client, seat }: { client: RaceClient; seat: SeatInfo }) {
  const { race, you } = client.state;
  const [name, count] = [racerName(seat), seat.series_wins];
  const remove = interpolate(gettext("Remove %(name)s"), { name });
  async function kick(): Promise<void> {
    const text = gettext("They will be able to watch, but not to race or talk here.");
    const question = { title: remove, text, action: gettext("Remove"), danger: true };
    if (seat.ghost || (await confirmDialog(question)))
      client.send({ type: "kick", seat: seat.seat });
  }
  return (
    <li class={tintOf(client.state, seat.seat)} data-seat={seat.seat} data-present={seat.present}>
      <span class="race-dot" />
      <bdi class="race-name">{name}</bdi>
      {seat.seat === you.seat && <span class="badge">{gettext("You")}</span>}
      {seat.seat === race.host && <span class="badge gold">{gettext("Host")}</span>}
      {count > 0 && (
        <span class="badge gold">{ngettext("%(count)s win", "%(count)s wins", count)}</span>
      )}
      <span class="lobby-state">
        {!seat.present && <span class="badge">{gettext("Away")}</span>}
        {seat.present && seat.ready && (
          <span class="badge good">
            <Icon name="check" />
            {gettext("Ready")}
          </span>
        )}
      </span>
      {you.seat !== null && you.seat === race.host && seat.seat !== you.seat && (
        <IconButton icon="close" label={remove} onClick={kick} />
      )}
    </li>
  );
}

function Invitation({ client }: { client: RaceClient }) {
  const { code } = client.state.race;
  // The promise is rejected when the sheet is closed, which is no fault.
  const share = () => navigator.share({ url: location.href }).catch(() => {});
  return (
    <section class="panel stack lobby-invite">
      <h2>{gettext("Invite your friends")}</h2>
      <CopyLink path={client.address()} label={gettext("Invitation link")} />
      <div class="lobby-ways">
        <img src={client.address("qr.svg")} alt={gettext("QR code of the invitation link")} />
        <div>
          <p class="muted small">{gettext("Or scan this, or type the code on the Races page.")}</p>
          <p class="lobby-code" translate={false}>{`${code.slice(0, 3)} ${code.slice(3)}`}</p>
          {"share" in navigator && (
            <Button look="small" icon="share" onClick={share}>
              {gettext("Share")}
            </Button>
          )}
        </div>
      </div>
    </section>
  );
}

export function Lobby({ client }: { client: RaceClient }) {
  const [botComing, setBotComing] = useState(false);
  const { race, seats, you, viewers: count } = client.state;
  const host = seats.find(({ seat }) => seat === race.host);
  const hosted = host && naming(gettext("%(name)s’s race"), { name: racerName(host) });
  const hosting = you.seat !== null && you.seat === race.host;
  return (
    <div class="race-sheet">
      <div class="race-head">
        <h1>{hosted ?? gettext("Quick race")}</h1>
        <Terms race={race} />
      </div>
      <div class="race-columns">
        <section class="panel stack lobby-racers">
          <LobbyActions client={client} botComing={botComing} />
          <div class="row spread">
            <h2 class="lobby-count">
              {gettext("Racers")} <span class="muted">{`${seats.length}/${race.capacity}`}</span>
            </h2>
            {count > 0 && (
              <span class="muted small">
                {ngettext("%(count)s spectator", "%(count)s spectators", count)}
              </span>
            )}
          </div>
          <ul class="lobby-seats">
            {seats.map((seat) => (
              <Seat key={seat.seat} client={client} seat={seat} />
            ))}
          </ul>
          {hosting && !race.rated && seats.length < race.capacity && (
            <BotButtons client={client} onBusy={setBotComing} />
          )}
          <Stakes client={client} />
          {you.seat !== null && <LeaveButton client={client} />}
        </section>
        <Invitation client={client} />
        <section class="panel race-talk">
          <h2>{gettext("Chat")}</h2>
          <ChatPanel client={client} />
        </section>
        <section class="panel small lobby-rules">
          <h2>{gettext("How it works")}</h2>
          <p>{placingRule()}</p>
          <p>
            {gettext(
              "Everyone gets the same deal, so you see only the shape of your rivals’ tables.",
            )}{" "}
            {spectatorRule(race)}
          </p>
          <SeedProof race={race} />
        </section>
      </div>
    </div>
  );
}
