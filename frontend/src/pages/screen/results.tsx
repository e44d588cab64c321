import { gettext } from "../../i18n";
import { NextRound } from "../../race/between-rounds";
import type { RoomProps } from "../../race/client";
import { awaitsRound, isMatch, tiesToExplain } from "../../race/finishers";
import { MatchTable, tableTitle } from "../../race/match-table";
import { TieBreaks } from "../../race/place-reasons";
import { andMoreText, Highlights, Podium } from "../../race/podium";
import { Button } from "../../ui/buttons";
import { Controls } from "./controls";
import { BriefInvitation, Invitation } from "./invitation";
import { columnsFor, MAX_NAMES } from "./list-columns";

const MAX_ROWS = 14;
const ROWS_EXPLAINED = 3;
const ROWS_ABOVE_INVITATION = 8;

function NextStep({ client }: RoomProps) {
  const { race, you } = client.state;
  if (awaitsRound(race)) return <NextRound client={client} />;
  if (!you.host) return null;
  const again = () => client.send({ type: "rematch", new_match: true });
  return (
    <Button variant="primary large" icon="restart" onClick={again}>
      {gettext("Play again")}
    </Button>
  );
}

export function ScreenResults({ client }: RoomProps) {
  const { state } = client;
  const { race, table } = state;
  const { down, style } = columnsFor(table.length, { most: 2, rows: MAX_ROWS });
  const unshown = table.length - MAX_NAMES;
  const podiumRows = isMatch(race) ? table.slice(0, ROWS_EXPLAINED) : [];
  const rowsTaken = table.length + tiesToExplain(podiumRows, null).length;
  const roomForQrCode = awaitsRound(race) && rowsTaken <= ROWS_ABOVE_INVITATION;
  return (
    <div class="screen-results" data-large-field={table.length > MAX_ROWS}>
      <div class="screen-column">
        <Podium state={state} />
        <Highlights state={state} />
        <Controls>
          <NextStep client={client} />
        </Controls>
        {!roomForQrCode && <BriefInvitation race={race} />}
      </div>
      <div class="screen-column screen-table" style={style}>
        <h2>{isMatch(race) ? tableTitle(race) : gettext("Points")}</h2>
        <MatchTable rows={table.slice(0, MAX_NAMES)} yourMark={null} down={down} />
        {unshown > 0 && <p class="muted">{andMoreText(unshown)}</p>}
        <TieBreaks rows={podiumRows} yourMark={null} />
        {roomForQrCode && <Invitation race={race} />}
      </div>
    </div>
  );
}
