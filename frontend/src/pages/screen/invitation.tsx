import { gettext } from "../../i18n";
import type { RaceInfo } from "../../protocol.generated";
import { isMatch } from "../../race/finishers";

const ONLY_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

function Address({ race }: { race: RaceInfo }) {
  return (
    <span class="screen-address" translate={false}>
      {location.host}
      <wbr />
      {isMatch(race) ? "/matches/" : "/races/"}
      <strong>{race.match?.code ?? race.code}</strong>
    </span>
  );
}

/** For latecomers, when there is no room for the QR code. */
export function BriefInvitation({ race }: { race: RaceInfo }) {
  return (
    <p class="screen-code">
      <Address race={race} />
    </p>
  );
}

export function Invitation({ race }: { race: RaceInfo }) {
  return (
    <section class="screen-invitation">
      <img src={`/races/${race.code}/qr.svg`} alt={gettext("QR code of the invitation link")} />
      <p>
        <span class="muted">{gettext("Scan to join, or go to")}</span>
        <Address race={race} />
      </p>
    </section>
  );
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
