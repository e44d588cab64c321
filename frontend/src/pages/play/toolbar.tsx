import { gettext } from "../../i18n";
import type { GameInfo, GameState } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { GradeBadge } from "../../ui/badges";
import { Button, IconButton } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { suitsText } from "../../ui/format";
import { Icon } from "../../ui/icon";
import type { IconName } from "../../ui/icons.generated";
import { openSettings } from "../../ui/settings-dialog";
import { useSubscription } from "../../ui/subscription";
import { openResult } from "./ending";
import { confirmRestart, confirmStop, isOver, openNewGame } from "./leaving";
import { openShare } from "./share";

function Standing({ info, state }: { info: GameInfo; state: GameState }) {
  const solo = state.ranked ? gettext("Ranked") : gettext("Practice");
  return (
    <>
      <span class="badge">{suitsText(info.suits)}</span>
      <span class="badge">{info.mode === "daily" ? gettext("Daily deal") : solo}</span>
      {!state.clean && <span class="badge gold">{gettext("Assisted")}</span>}
    </>
  );
}

function openMenu(table: GameTable, info: GameInfo, state: GameState): void {
  const { yours } = table.client;
  const entries: [offered: boolean, IconName, string, () => void][] = [
    [isOver(state), "trophy", gettext("Result"), () => openResult(table, info)],
    [yours && info.mode === "solo", "restart", gettext("Restart"), () => confirmRestart(table)],
    [true, "share", gettext("Share"), () => openShare(table, info)],
    [true, "settings", gettext("Settings"), openSettings],
    [yours, "keyboard", gettext("Controls"), () => table.board.showHelp()],
    [true, "book", gettext("Rules"), () => location.assign("/rules/")],
    [yours && !isOver(state), "flag", gettext("End the game"), () => confirmStop(table)],
  ];
  openDialog(gettext("This game"), (close) => (
    <>
      <p class="row">
        <Standing info={info} state={state} />
        <GradeBadge grade={info.grade} />
      </p>
      <p class="help">
        {gettext("A hint, or undoing a move that showed a new card, makes a game assisted.")}
      </p>
      <hr />
      <div class="menu">
        {entries
          .filter(([offered]) => offered)
          .map(([, icon, label, choose]) => (
            <Button
              key={icon}
              icon={icon}
              onClick={() => {
                close();
                choose();
              }}
            >
              {label}
            </Button>
          ))}
      </div>
    </>
  ));
}

export function Toolbar({ table, info }: { table: GameTable; info: GameInfo }) {
  const { client, commands } = table;
  useSubscription(client);
  const { state, yours } = client;
  if (!state) return null;
  const paused = state.status === "paused";
  return (
    <>
      <span class="play-standing">
        <Standing info={info} state={state} />
      </span>
      {isOver(state) && (
        <IconButton
          icon="trophy"
          label={gettext("Result")}
          onClick={() => openResult(table, info)}
        />
      )}
      {yours && info.mode === "solo" && !isOver(state) && (
        <IconButton
          icon={paused ? "play" : "pause"}
          label={paused ? gettext("Resume") : gettext("Pause")}
          onClick={() => commands.send(paused ? ["resume"] : ["pause"])}
        />
      )}
      {yours && info.mode === "daily" ? (
        <a
          class="button quiet play-new"
          href={`/daily/?suits=${info.suits}`}
          aria-label={gettext("Daily deal")}
        >
          <Icon name="calendar" />
          <span>{gettext("Daily deal")}</span>
        </a>
      ) : (
        <Button
          look="quiet play-new"
          aria-label={gettext("New game")}
          icon="plus"
          onClick={() => openNewGame(table)}
        >
          <span>{gettext("New game")}</span>
        </Button>
      )}
      <IconButton
        icon="more"
        label={gettext("This game")}
        onClick={() => openMenu(table, info, state)}
      />
    </>
  );
}
