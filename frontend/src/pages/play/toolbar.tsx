import { gettext, pgettext } from "../../i18n";
import { isOver } from "../../net/prediction";
import { hasOfflineGame } from "../../offline/flags";
import type { GameInfo, GameState } from "../../protocol.generated";
import type { GameTable } from "../../table/table";
import { Button, IconButton, LinkButton } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { openFairShuffle } from "../../ui/fair-shuffle";
import { gradeText, suitsText } from "../../ui/format";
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

function AboutGame({ info, state }: { info: GameInfo; state: GameState }) {
  const { daily, strict } = info.rules;
  const kind = daily ? gettext("Daily deal") : strict && gettext("Strict game");
  return (
    <p id="about-game">
      <strong>{[kind, suitsText(info.suits)].filter(Boolean).join(" · ")}</strong>
      <br />
      <span class="muted small">
        {gradeText(info.grade)}{" "}
        {state.ranked
          ? gettext("This game counts for the leaderboards.")
          : gettext("This game is just for practice.")}{" "}
        {!state.clean && gettext("It had help: a hint, or an undo after seeing a new card.")}
      </span>
    </p>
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
    [!yours, "book", gettext("Rules"), "/rules/"],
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
      <AboutGame info={info} state={state} />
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
