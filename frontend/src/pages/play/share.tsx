import { positionText } from "../../board/notation";
import { gettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import type { GameInfo } from "../../protocol.generated";
import { offlineText } from "../../table/commands";
import type { GameTable } from "../../table/table";
import { Button } from "../../ui/buttons";
import { CopyLink } from "../../ui/copy-link";
import { openDialog } from "../../ui/dialog";
import { byId } from "../../ui/page";
import { useSubscription } from "../../ui/subscription";

/** An imported deal may have no seed, and then no link can name it. */
export const hasSeed = (info: GameInfo) => info.fingerprint !== "";

function Reveal({ table: { client, commands }, label }: { table: GameTable; label: string }) {
  return (
    <>
      <Button
        disabled={!client.settled || client.offline}
        onClick={() => commands.send(["reveal"])}
      >
        {label}
      </Button>
      {client.offline && (
        <p class="help" role="status">
          {offlineText("reveal")}
        </p>
      )}
    </>
  );
}

function Challenge({ table, info }: { table: GameTable; info: GameInfo }) {
  const { client } = table;
  useSubscription(client);
  const seed = client.state?.seed;
  if (seed) {
    // The seed goes first, so that punctuation that a chat app adds to the link cannot change it.
    const query = new URLSearchParams({ seed, suits: String(info.suits) });
    return (
      <>
        <CopyLink path={`/play/new/?${query}`} label={gettext("Challenge link")} />
        {byId("table").hasAttribute("data-played-on") && (
          <p class="notice warning">
            {gettext("This game began partway through the deal. The link gives its opening.")}
          </p>
        )}
      </>
    );
  }
  if (!client.yours || !info.rules.alone) {
    return (
      <p class="help">{gettext("This deal is still being played, so it cannot be shared yet.")}</p>
    );
  }
  return (
    <>
      {client.state?.ranked && (
        <p class="notice warning">
          {info.rules.strict
            ? gettext("The link gives away the hidden cards, so this game would count as lost.")
            : gettext(
                "The link gives away the hidden cards, so this game would become practice. Share it after the game to stay ranked.",
              )}
        </p>
      )}
      <Reveal table={table} label={gettext("Show the link now")} />
    </>
  );
}

/** In a strict game, asking for advice costs what showing the deal does: the game is a loss. */
function Advice({ table, info }: { table: GameTable; info: GameInfo }) {
  const { client } = table;
  useSubscription(client);
  const { state } = client;
  const position = state?.board && positionText(state.board, info.suits);
  if (!state || !position || isOver(state) || !info.rules.alone) return null;
  return (
    <section>
      <h3>{gettext("What would you play here?")}</h3>
      {info.rules.strict && state.ranked ? (
        <>
          <p class="notice warning">
            {gettext("A strict game that is shown for advice counts as lost.")}
          </p>
          <Reveal table={table} label={gettext("Ask for advice anyway")} />
        </>
      ) : (
        <CopyLink path={`/positions/${position}/`} label={gettext("Link to this position")} />
      )}
    </section>
  );
}

export function openShare(table: GameTable, info: GameInfo): void {
  const { state } = table.client;
  openDialog(gettext("Share"), () => (
    <div class="stack">
      <section>
        <h3>{gettext("Let a friend watch")}</h3>
        {info.rules.strict && state && !isOver(state) ? (
          <p class="help">{gettext("Nobody can watch a strict game until it has ended.")}</p>
        ) : (
          <CopyLink path={`/games/${info.id}/`} label={gettext("Watch link")} />
        )}
      </section>
      {hasSeed(info) && (
        <section>
          <h3>{gettext("Challenge a friend to this deal")}</h3>
          <Challenge table={table} info={info} />
        </section>
      )}
      <Advice table={table} info={info} />
    </div>
  ));
}
