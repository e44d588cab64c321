import { gettext } from "../../i18n";
import type { GameInfo } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { openDialog } from "../../ui/dialog";

/** For whoever wants to check that the cards were not changed during the game. */
export function openFairShuffle({ client }: GameTable, info: GameInfo): void {
  const seed = client.state?.seed;
  openDialog(gettext("Fair shuffle"), () => (
    <>
      <p>
        {gettext(
          "The order of the cards was fixed before the first move. This fingerprint proves it: it is the SHA-256 of the seed that shuffled them.",
        )}
      </p>
      <dl class="play-fingerprint">
        <dt>{gettext("Fingerprint")}</dt>
        <dd>
          <code>{info.fingerprint}</code>
        </dd>
        <dt>{gettext("Seed")}</dt>
        <dd>{seed ? <code>{seed}</code> : gettext("Secret while the deal is being played.")}</dd>
      </dl>
      {info.grade && (
        <p class="help">
          {gettext("“Winnable” means that our solver has won this deal, seeing the hidden cards.")}
        </p>
      )}
    </>
  ));
}
