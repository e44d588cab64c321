import { gettext, ngettext } from "../i18n";
import type { LiveStanding } from "../protocol.generated";
import { nameOf, RacerName } from "../race/mark";
import { ordinal } from "../race/text";
import { Button, LinkButton } from "../ui/buttons";
import { confirmDialog, openDialog } from "../ui/dialog";
import { toast } from "../ui/toast";
import type { ArenaClient } from "./client";
import { pointsText } from "./text";

/** What can be done about one row of the standings. */
export function openPlayerMenu(
  client: ArenaClient,
  standing: LiveStanding,
  watch: (race: string) => void,
): void {
  const { player, entrant, race } = standing;
  const other = entrant !== client.you.standing?.entrant;
  async function remove(): Promise<void> {
    const sure = await confirmDialog({
      title: gettext("Remove %(name)s?", { name: nameOf(player) }),
      text: gettext("They leave the standings and the chat, and cannot join again."),
      action: gettext("Remove from the arena"),
      danger: true,
    });
    if (sure) client.send({ type: "remove", entrant });
  }
  function report(): void {
    if (client.send({ type: "report_nickname", entrant })) {
      toast(gettext("Thank you. The moderators will see this name."));
    }
  }
  const duels = ngettext("%(count)s duel", "%(count)s duels", standing.duels);
  openDialog(<RacerName player={player} />, (_, closeThen) => (
    <>
      {client.arena.phase !== "waiting" && (
        <p>{[ordinal(standing.place), pointsText(standing.points), duels].join(" · ")}</p>
      )}
      <div class="stack">
        {race && (
          <Button variant="primary" icon="eye" onClick={closeThen(() => watch(race))}>
            {gettext("Watch their duel")}
          </Button>
        )}
        {player.kind === "account" && (
          <LinkButton href={`/players/${encodeURIComponent(player.name)}/`} target="_blank">
            {gettext("Profile")}
          </LinkButton>
        )}
        {other && player.nickname && client.page.speaker && (
          <Button onClick={closeThen(report)}>{gettext("Report the name")}</Button>
        )}
        {other && client.you.organiser && client.arena.phase !== "finished" && (
          <Button variant="danger" onClick={closeThen(remove)}>
            {gettext("Remove from the arena")}
          </Button>
        )}
      </div>
    </>
  ));
}
