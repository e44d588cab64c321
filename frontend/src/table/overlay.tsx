import { useState } from "preact/hooks";
import { legalMoves } from "../board/rules";
import { gettext } from "../i18n";
import type { GameClient } from "../net/game-client";
import type { ConnectionStatus } from "../net/socket";
import { Button, IconButton } from "../ui/buttons";
import { ConnectionBanner } from "../ui/connection-banner";
import { type Source, useSubscription } from "../ui/subscription";
import type { Commands } from "./commands";
import { OfflineOffer } from "./offline-offer";

export interface Exit {
  label: string;
  choose(): void;
}

export interface Connected extends Source {
  connection: ConnectionStatus;
}

interface Props {
  client: GameClient;
  room: Connected | undefined;
  commands: Commands;
  exits: Exit[];
  playOffline: (() => void) | undefined;
}

/** What floats over the cards: a bad connection, moves or a win to finish, or a dead end. */
export function Overlay({ client, room, commands, exits, playOffline }: Props) {
  useSubscription(client);
  useSubscription(room ?? client);
  const [dismissedAt, dismiss] = useState<number | null>(null);
  const { state, connection } = client;
  const verdict = state?.status === "playing" ? client.assessment : null;
  const finish = verdict?.finish;
  const canMove = verdict?.stuck && state?.board && legalMoves(state.board).length > 0;
  const cutOff = connection === "reconnecting" || connection === "busy";
  return (
    <>
      <ConnectionBanner status={connection === "open" && room ? room.connection : connection} />
      <div class="table-prompt" role="status" data-floating>
        {client.winUnconfirmed && connection !== "open" && (
          <p class="panel">{gettext("This win only counts once the server has received it.")}</p>
        )}
        {cutOff && playOffline && <OfflineOffer accept={playOffline} />}
        {commands.restOfTransfer.length > 0 && state?.seq !== dismissedAt && (
          <div class="panel row transfer-rest">
            <Button
              variant="primary"
              aria-keyshortcuts="M"
              onClick={() => commands.transfer(commands.restOfTransfer)}
            >
              {gettext("Move the rest of the stack")}
            </Button>
            <IconButton
              icon="close"
              label={gettext("Close")}
              onClick={() => dismiss(state?.seq ?? null)}
            />
          </div>
        )}
        {finish && (
          <Button variant="large" icon="bolt" onClick={() => commands.finish(finish)}>
            {gettext("Finish the game")}
          </Button>
        )}
        {verdict?.stuck && verdict.seq !== dismissedAt && (
          <div class="panel row centre">
            <strong>{canMove ? gettext("No useful move") : gettext("No moves left")}</strong>
            {state?.can_undo && (
              <Button variant="primary" onClick={() => commands.undo()}>
                {gettext("Undo")}
              </Button>
            )}
            {exits.map(({ label, choose }) => (
              <Button key={label} onClick={choose}>
                {label}
              </Button>
            ))}
            <IconButton
              icon="close"
              label={gettext("Close")}
              onClick={() => dismiss(verdict.seq)}
            />
          </div>
        )}
      </div>
    </>
  );
}
