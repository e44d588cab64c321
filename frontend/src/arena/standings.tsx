import { gettext, ngettext, pgettext } from "../i18n";
import type { LiveStanding } from "../protocol.generated";
import { RacerName } from "../race/mark";
import { useSlidingRows } from "../race/sliding-rows";
import { IconButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import type { ArenaProps } from "./client";
import { isOnStreak, pointsText } from "./text";

/** As on the server. */
const PAGE_SIZE = 100;

/** The points from each of the latest duels. */
export function Sheet({ standing }: { standing: LiveStanding }) {
  return (
    <span class="arena-sheet" aria-hidden="true">
      {[...standing.sheet].reverse().map((points, age) => (
        <i key={standing.duels - age} data-points={points}>
          {points}
        </i>
      ))}
    </span>
  );
}

function Cells({ standing, started }: { standing: LiveStanding; started: boolean }) {
  return (
    <>
      <span class="arena-place">{started && standing.place}</span>
      <span class="arena-player">
        <RacerName player={standing.player} />
        {standing.race && (
          <span class="arena-duelling" role="img" aria-label={gettext("In a duel")}>
            <Icon name="cards" />
          </span>
        )}
      </span>
      <Sheet standing={standing} />
      {started && (
        <strong class="arena-points" data-streak={isOnStreak(standing)}>
          {isOnStreak(standing) && (
            <span role="img" aria-label={gettext("On a streak")}>
              <Icon name="bolt" />
            </span>
          )}
          <span aria-hidden="true">{standing.points}</span>
          <span class="visually-hidden">{pointsText(standing.points)}</span>
        </strong>
      )}
    </>
  );
}

interface Props extends ArenaProps {
  rows: LiveStanding[];
  /** Makes each row a button. */
  onChoose?(standing: LiveStanding): void;
}

export function StandingList({ client, rows, onChoose }: Props) {
  const { phase } = client.arena;
  const list = useSlidingRows(rows.map(({ entrant }) => entrant).join());
  return (
    <ol ref={list} class="arena-standings" aria-label={pgettext("race", "Standings")}>
      {rows.map((standing) => {
        const cells = <Cells standing={standing} started={phase !== "waiting"} />;
        return (
          <li
            key={standing.entrant}
            class={standing.entrant === client.you.standing?.entrant ? "you" : ""}
            data-away={phase === "running" && !standing.active && !standing.race}
          >
            {onChoose ? (
              <button type="button" class="arena-row" onClick={() => onChoose(standing)}>
                {cells}
              </button>
            ) : (
              <div class="arena-row">{cells}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function playersText(count: number): string {
  return count
    ? ngettext("%(count)s player", "%(count)s players", count)
    : gettext("Nobody has joined yet");
}

export function StandingsPanel({ client, onChoose }: Omit<Props, "rows">) {
  const { standings, players, page } = client.arena;
  const pages = Math.ceil(players / PAGE_SIZE);
  const turnTo = (to: number) => () => client.send({ type: "page", page: to });
  return (
    <section class="panel arena-table">
      <header class="row spread">
        <h2>{playersText(players)}</h2>
        {pages > 1 && (
          <div class="row">
            <IconButton
              icon="previous"
              label={gettext("Higher places")}
              disabled={page === 1}
              onClick={turnTo(page - 1)}
            />
            <IconButton
              icon="next"
              label={gettext("Lower places")}
              disabled={page === pages}
              onClick={turnTo(page + 1)}
            />
          </div>
        )}
      </header>
      {players > 0 && <StandingList client={client} rows={standings} onChoose={onChoose} />}
    </section>
  );
}
