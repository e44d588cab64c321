/** Buttons that add a bot. A background job plays the bot's game first, so this takes a moment. */

import { useState } from "preact/hooks";
import { gettext, pgettext } from "../i18n";
import { Button } from "../ui/buttons";
import { followJob, type Job, QUEUED } from "../ui/job";
import { failureText, waitText } from "../ui/job-progress";
import { Spinner } from "../ui/spinner";
import { toast } from "../ui/toast";
import type { RaceClient } from "./client";

/** Resolves with the job's last report, once the bot is seated or cannot be. */
async function seatBot(client: RaceClient, level: string, onReport: (report: Job) => void) {
  const form = new FormData();
  form.set("level", level);
  form.set("csrfmiddlewaretoken", client.page.csrf_token);
  let last: Job = QUEUED;
  await followJob(client.address("bots/"), form, (report) => {
    last = report;
    onReport(report);
  });
  return last;
}

interface Props {
  client: RaceClient;
  /** Begins the race as soon as the bot has its seat. */
  start?: boolean;
  onBusy?(busy: boolean): void;
}

export function BotButtons({ client, start, onBusy }: Props) {
  const [coming, setComing] = useState<string | null>(null);
  const [wait, setWait] = useState<string | null>(null);
  const levels = {
    easy: pgettext("bot", "Easy"),
    medium: pgettext("bot", "Medium"),
    hard: pgettext("bot", "Hard"),
    expert: pgettext("bot", "Expert"),
  };
  async function add(level: string): Promise<void> {
    onBusy?.(true);
    setComing(level);
    const failure = failureText(await seatBot(client, level, (job) => setWait(waitText(job))));
    setComing(null);
    onBusy?.(false);
    if (failure) toast(failure, "error");
    else if (start) client.send({ type: "start" });
  }
  return (
    <fieldset class="row lobby-bots" disabled={coming !== null}>
      <legend>
        {start ? gettext("Race a bot, unrated") : gettext("Add a bot")} {coming && <Spinner />}
        {coming && wait && ` ${wait}`}
      </legend>
      {Object.entries(levels).map(([level, label]) => (
        <Button
          key={level}
          variant={level === coming ? "small primary" : "small"}
          onClick={() => add(level)}
        >
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
