/** A seat in the lobby, and its menu. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import type { SeatInfo } from "../protocol.generated";
import { Button, IconButton } from "../ui/buttons";
import { openDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { toast } from "../ui/toast";
import type { RaceClient, RoomProps } from "./client";
import { NameForm } from "./joining";
import { RacerName } from "./mark";
import { racerName } from "./text";
import "./seats.css";

type SeatProps = RoomProps & { seat: SeatInfo };

interface Choice {
  label: string;
  help?: string;
  danger?: boolean;
  choose(): void;
}

function choicesAbout(client: RaceClient, { seat, player, ghost, started }: SeatInfo): Choice[] {
  const { host } = client.state.you;
  const nicknamed = Boolean(player.nickname) && !ghost;
  const reset = {
    label: gettext("Reset this name"),
    help: gettext("They lose their nickname for this match, until they choose another."),
    choose: () => client.send({ type: "reset_nickname", seat }),
  };
  const report = {
    label: gettext("Report this name"),
    choose() {
      if (!client.send({ type: "report_nickname", seat })) return;
      toast(gettext("Thank you. The moderators will see this name."));
    },
  };
  const remove = {
    label: gettext("Remove from the room"),
    help: ghost ? "" : gettext("They will be able to watch, but not to race or talk here."),
    danger: true,
    choose: () => client.send({ type: "kick", seat }),
  };
  return [
    ...(host && nicknamed ? [reset] : []),
    ...(nicknamed && client.page.speaker !== null ? [report] : []),
    ...(host && client.state.race.phase === "lobby" && (ghost || !started) ? [remove] : []),
  ];
}

/** Renders nothing for the player's own seat, or when there are no choices. */
export function SeatMenu({ client, seat }: SeatProps) {
  const choices = choicesAbout(client, seat);
  if (choices.length === 0 || seat.seat === client.state.you.seat) return null;
  const open = () =>
    openDialog(<RacerName {...seat} />, (_, closeThen) => (
      <div class="stack seat-choices">
        {choices.map(({ label, help, danger, choose }) => (
          <div key={label}>
            <Button variant={danger ? "danger block" : "block"} onClick={closeThen(choose)}>
              {label}
            </Button>
            {help && <p class="help">{help}</p>}
          </div>
        ))}
      </div>
    ));
  const label = gettext("Options for %(name)s", { name: racerName(seat) });
  return <IconButton icon="more" label={label} onClick={open} />;
}

function Renaming({ client }: RoomProps) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.querySelector<HTMLElement>("#nickname")?.focus(), []);
  return (
    <div class="lobby-renaming" ref={holder}>
      <NameForm client={client} action={client.address("join/")} variant="">
        {gettext("Rename")}
      </NameForm>
    </div>
  );
}

/** `children` say how the racer is getting on. */
export function Seat({ client, seat, children }: SeatProps & { children?: ComponentChildren }) {
  const { race, you } = client.state;
  const yours = seat.seat === you.seat;
  const [renaming, setRenaming] = useState(yours && client.page.nickname_error !== null);
  const role = yours ? gettext("You") : seat.seat === race.host && gettext("Host");
  function toggle(): void {
    client.nickname = seat.player.nickname ?? "";
    setRenaming(!renaming);
  }
  return (
    <li class={yours ? "you" : ""} data-seat={seat.seat}>
      <RacerName {...seat} />
      <span class="lobby-state">
        {role && <span class="muted">{role}</span>}
        {seat.learning && (
          <span class="lobby-learning">
            <Icon name="book" /> {gettext("Learning the rules")}
          </span>
        )}
        {children}
      </span>
      {yours && client.page.nickname !== null && (
        <IconButton
          icon="edit"
          label={gettext("Change my name")}
          aria-expanded={renaming}
          onClick={toggle}
        />
      )}
      <SeatMenu client={client} seat={seat} />
      {renaming && <Renaming client={client} />}
    </li>
  );
}
