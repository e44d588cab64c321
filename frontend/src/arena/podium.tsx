import { gettext } from "../i18n";
import { RacerName } from "../race/mark";
import { Steps } from "../race/podium";
import { ordinal } from "../race/text";
import { withNames } from "../ui/with-names";
import type { ArenaClient, ArenaProps } from "./client";

function headline({ arena, you }: ArenaClient) {
  const [winner] = arena.podium;
  if (!winner)
    return arena.called_off ? gettext("This arena was called off") : gettext("Nobody won");
  if (you.standing?.place === 1) return gettext("You won the arena!");
  if (you.standing?.duels)
    return gettext("You came %(place)s", { place: ordinal(you.standing.place) });
  return withNames(gettext("%(name)s wins"), { name: <RacerName player={winner.player} /> });
}

export function ArenaPodium({ client }: ArenaProps) {
  const { name, podium, called_off } = client.arena;
  const finishers = podium.map((standing) => ({
    ...standing,
    mark: standing.place,
    yours: standing.entrant === client.you.standing?.entrant,
  }));
  return (
    <Steps finishers={finishers}>
      <p class="podium-round">
        <bdi>{name}</bdi>
        {called_off && podium.length > 0 && ` · ${gettext("Ended early")}`}
      </p>
      <h1>{headline(client)}</h1>
    </Steps>
  );
}
