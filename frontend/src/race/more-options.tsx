/** The lobby's "More" section: the host's rarer controls, and the detailed rules. */
import type { ComponentChildren } from "preact";
import { gettext } from "../i18n";
import { Button } from "../ui/buttons";
import { confirmDialog } from "../ui/dialog";
import type { RoomProps } from "./client";
import { HowItWorks } from "./terms";

export function MoreOptions({ client, children }: RoomProps & { children?: ComponentChildren }) {
  return (
    <details class="more lobby-more">
      <summary>{gettext("More")}</summary>
      <div class="panel stack">
        {children}
        <HowItWorks race={client.state.race} />
      </div>
    </details>
  );
}

type CloseProps = RoomProps & { label: string; text: string; variant?: string };

/** Ends a match or closes an any-time race, after a confirmation. */
export function CloseButton({ client, label, text, variant = "small danger" }: CloseProps) {
  async function close(): Promise<void> {
    const sure = await confirmDialog({ title: label, text, action: label, danger: true });
    if (sure) client.send({ type: "close" });
  }
  return (
    <Button variant={variant} onClick={close}>
      {label}
    </Button>
  );
}
