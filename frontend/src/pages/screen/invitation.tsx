import { gettext } from "../../i18n";
import type { RaceInfo } from "../../protocol.generated";
import { isMatch } from "../../race/finishers";

const ONLY_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

type Link = { folder: string; code: string };

function linkOf(race: RaceInfo): Link {
  return { folder: isMatch(race) ? "/matches/" : "/races/", code: race.match?.code ?? race.code };
}

function Address({ folder, code }: Link) {
  return (
    <span class="screen-address" translate={false}>
      {location.host}
      <wbr />
      {folder}
      <strong>{code}</strong>
    </span>
  );
}

/** For latecomers, when there is no room for the QR code. */
export function BriefInvitation({ race }: { race: RaceInfo }) {
  return (
    <p class="screen-code">
      <Address {...linkOf(race)} />
    </p>
  );
}

export function QrInvitation({ picture, ...link }: Link & { picture: string }) {
  return (
    <section class="screen-invitation">
      <img src={picture} alt={gettext("QR code of the invitation link")} />
      <p>
        <span class="muted">{gettext("Scan to join, or go to")}</span>
        <Address {...link} />
      </p>
    </section>
  );
}

export function Invitation({ race }: { race: RaceInfo }) {
  return <QrInvitation picture={`/races/${race.code}/qr.svg`} {...linkOf(race)} />;
}

/** Warns a host who opened the screen at localhost, where phones cannot follow its QR code. */
export function UnreachableNotice() {
  if (!ONLY_THIS_COMPUTER.includes(location.hostname)) return null;
  return (
    <p class="notice warning">
      {gettext(
        "Phones cannot reach this address. Open this page at the computer’s network address.",
      )}
    </p>
  );
}
