import { gettext, pgettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import { hasOfflineGame } from "../../offline/flags";
import type { GameInfo, GameState } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { GradeBadge } from "../../ui/badges";
import { Button, IconButton, LinkButton } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { openFairShuffle } from "../../ui/fair-shuffle";
import { suitsText } from "../../ui/format";
import type { IconName } from "../../ui/icons.generated";
import { byId } from "../../ui/page";
import { useSubscription } from "../../ui/subscription";
import { goOffline } from "./go-offline";
import { confirmRestart, confirmStop, mayRestart } from "./leave-game";
import { hasSeed, openShare } from "./share";

/** The dialogs that differ between an online game and an offline one. */
export interface GameDialogs {
  offline: boolean;
  openNewGame(): void;
  openResult(): void;
  openSettings(): void;
}

interface Props {
  table: GameTable;
  info: GameInfo;
  dialogs: GameDialogs;
}

function GameBadges({ info, state }: { info: GameInfo; state: GameState }) {
  const solo = state.ranked ? gettext("Ranked") : gettext("Practice");
  return (
    <>
      <span class="badge">{suitsText(info.suits)}</span>
      <span class="badge">{info.rules.daily ? gettext("Daily deal") : solo}</span>
      {!state.clean && <span class="badge gold">{gettext("Assisted")}</span>}
    </>
  );
}

/** `choice` is a URL to link to, or a function to call. */
type MenuItem = [offered: boolean, IconName, label: string, choice: string | (() => void)];

function openMenu({ table, info, dialogs }: Props, state: GameState): void {
  const { yours } = table.client;
  const online = !dialogs.offline;
  const entries: MenuItem[] = [
    [online && isOver(state), "chart", gettext("Review and more"), `/games/${info.id}/result/`],
    [yours && mayRestart(info), "restart", gettext("Restart"), () => confirmRestart(table)],
    [online && hasOfflineGame(), "offline", gettext("Your offline game"), () => goOffline(table)],
    [online, "share", gettext("Share"), () => openShare(table, info)],
    [true, "settings", gettext("Settings"), dialogs.openSettings],
    [yours, "keyboard", gettext("Controls"), () => table.board.showHelp()],
    [online, "book", gettext("Rules"), "/rules/"],
    [
      online && hasSeed(info),
      "check",
      gettext("Fair shuffle"),
      () => openFairShuffle(info, table.client.state?.seed),
    ],
    [yours && !isOver(state), "flag", gettext("End the game"), () => confirmStop(table)],
  ];
  openDialog(gettext("This game"), (_, closeThen) => (
    <>
      <p class="row">
        <GameBadges info={info} state={state} />
        <GradeBadge grade={info.grade} />
      </p>
      {!state.clean && (
        <p class="help">
          {gettext("A hint, or undoing a move that showed a new card, makes a game assisted.")}
        </p>
      )}
      <hr />
      <div class="menu">
        {entries
          .filter(([offered]) => offered)
          .map(([, icon, label, choice]) =>
            typeof choice === "string" ? (
              <LinkButton key={icon} icon={icon} href={choice}>
                {label}
              </LinkButton>
            ) : (
              <Button key={icon} icon={icon} onClick={closeThen(choice)}>
                {label}
              </Button>
            ),
          )}
      </div>
    </>
  ));
}

interface ToolProps {
  icon: IconName;
  label: string;
  /** A short label, shown under the icon on a phone. */
  word?: string;
  onClick(): void;
}

export function Tool({ label, word = label, ...button }: ToolProps) {
  return (
    <IconButton variant="quiet play-tool" label={label} data-word={word} {...button}>
      <span>{label}</span>
    </IconButton>
  );
}

export function Toolbar({ table, info, dialogs }: Props) {
  const { client, commands } = table;
  useSubscription(client);
  const { state, yours } = client;
  if (!state) return null;
  const paused = state.status === "paused";
  return (
    <>
      <span class="play-badges">
        <GameBadges info={info} state={state} />
      </span>
      {isOver(state) && (
        <Tool icon="trophy" label={gettext("Result")} onClick={dialogs.openResult} />
      )}
      {yours && info.rules.pauses && !isOver(state) && (
        <Tool
          icon={paused ? "play" : "pause"}
          label={paused ? gettext("Resume") : gettext("Pause")}
          onClick={() => commands.send(paused ? ["resume"] : ["pause"])}
        />
      )}
      {yours && info.rules.daily ? (
        <LinkButton
          variant="quiet play-tool"
          icon="calendar"
          href={`/daily/${byId("table").dataset.day}/?suits=${info.suits}`}
          aria-label={gettext("Daily deal")}
          data-word={pgettext("one word", "Daily")}
        >
          <span>{gettext("Daily deal")}</span>
        </LinkButton>
      ) : (
        <Tool
          icon="plus"
          label={gettext("New game")}
          word={pgettext("one word", "New")}
          onClick={dialogs.openNewGame}
        />
      )}
      <Tool
        icon="more"
        label={gettext("This game")}
        word=""
        onClick={() => openMenu({ table, info, dialogs }, state)}
      />
    </>
  );
}
