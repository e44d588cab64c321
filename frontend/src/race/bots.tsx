/** Asking for bots. A worker plays their games, so a seat takes a moment to fill. */
import { useState } from "preact/hooks";
import { gettext, pgettext } from "../i18n";
import type { ErrorCode } from "../protocol.generated";
import { Button } from "../ui/buttons";
import { errorText } from "../ui/errors";
import { followJob } from "../ui/job";
import { toast } from "../ui/toast";
import type { RaceClient } from "./client";

/** Resolves once the bot is seated, with null, or with the reason why it is not. */
async function seatBot(client: RaceClient, level: string): Promise<ErrorCode | null> {
  const form = new FormData();
  form.set("level", level);
  form.set("csrfmiddlewaretoken", client.arrival.csrf_token);
  let error: ErrorCode | null = null;
  await followJob(client.address("bots/"), form, (report) => {
    error = report.error;
  });
  return error;
}

interface Props {
  client: RaceClient;
  /** Begins the race as soon as the bot has its seat. */
  start?: boolean;
  onBusy?(busy: boolean): void;
}

export function BotButtons({ client, start, onBusy }: Props) {
  const [coming, setComing] = useState<string | null>(null);
  const levels = {
    easy: pgettext("bot", "Easy"),
    medium: pgettext("bot", "Medium"),
    hard: pgettext("bot", "Hard"),
    expert: pgettext("bot", "Expert"),
  };
  async function add(level: string): Promise<void> {
    onBusy?.(true);
    setComing(level);
    const error = await seatBot(client, level);
    setComing(null);
    onBusy?.(false);
    if (error) toast(errorText(error), "error");
    else if (start) client.send({ type: "start" });
  }
  return (
    <fieldset class="row lobby-bots" disabled={coming !== null}>
      <legend>
        {start ? gettext("Race a bot, unrated") : gettext("Add a bot")}{" "}
        {coming && <span class="spinner" role="img" aria-label={gettext("Loading…")} />}
      </legend>
      {Object.entries(levels).map(([level, label]) => (
        <Button
          key={level}
          look={level === coming ? "small primary" : "small"}
          onClick={() => add(level)}
        >
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
