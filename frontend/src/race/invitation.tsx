import type { ComponentChildren } from "preact";
import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { CopyLink } from "../ui/copy-link";
import type { RoomProps } from "./client";

/** In a match, the link, the code and the QR code are valid for every round. */
export function Invitation({ client, children }: RoomProps & { children?: ComponentChildren }) {
  const { race } = client.state;
  const { invitation } = client.page;
  const code = race.match?.code ?? race.code;
  // The promise is rejected when the player closes the share sheet, which is not an error.
  const share = () =>
    navigator.share({ url: new URL(invitation, location.href).href }).catch(() => {});
  return (
    <section class="panel stack lobby-invite">
      <h2>{gettext("Invite your friends")}</h2>
      <CopyLink path={invitation} label={gettext("Invitation link")} />
      <div class="lobby-ways">
        <img src={client.address("qr.svg")} alt={gettext("QR code of the invitation link")} />
        <div>
          <p class="muted small">{gettext("Or scan this, or type the code on the Races page.")}</p>
          <p class="lobby-code" translate={false}>{`${code.slice(0, 3)} ${code.slice(3)}`}</p>
          {"share" in navigator && (
            <Button variant="small" icon="share" onClick={share}>
              {gettext("Share")}
            </Button>
          )}
        </div>
      </div>
      {children}
    </section>
  );
}
