import { gettext } from "../i18n";
import type { GameInfo } from "../protocol.generated";
import { openDialog } from "./dialog";

type Deal = Pick<GameInfo, "fingerprint" | "grade">;

/** Shows the fingerprint that lets a player check that the deal was fixed before the game. */
export function openFairShuffle({ fingerprint, grade }: Deal, seed?: string | null): void {
  openDialog(gettext("Fair shuffle"), () => (
    <>
      <p>
        {gettext(
          "The order of the cards was fixed before the first move. This fingerprint proves it: it is the SHA-256 of the seed that shuffled them.",
        )}
      </p>
      <dl class="fingerprint">
        <dt>{gettext("Fingerprint")}</dt>
        <dd>
          <code>{fingerprint}</code>
        </dd>
        <dt>{gettext("Seed")}</dt>
        <dd>{seed ? <code>{seed}</code> : gettext("Secret while the deal is being played.")}</dd>
      </dl>
      {grade && (
        <p class="help">
          {gettext("“Winnable” means that our solver has won this deal, seeing the hidden cards.")}
        </p>
      )}
    </>
  ));
}
