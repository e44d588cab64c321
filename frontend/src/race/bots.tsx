/** Choosing a bot to race. A background job plays the bot's game first, so this takes a moment. */

import { useState } from "preact/hooks";
import { gettext, pgettext } from "../i18n";
import type { BotInfo } from "../protocol.generated";
import { BotFace } from "../ui/bot-face";
import { Button } from "../ui/buttons";
import { openDialog } from "../ui/dialog";
import { followJob, type Job, QUEUED } from "../ui/job";
import { failureText, waitText } from "../ui/job-progress";
import { Spinner } from "../ui/spinner";
import { toast } from "../ui/toast";
import type { RaceClient, RoomProps } from "./client";
import "./bots.css";

const levelNames = () => ({
  easy: pgettext("bot", "Easy"),
  medium: pgettext("bot", "Medium"),
  hard: pgettext("bot", "Hard"),
  expert: pgettext("bot", "Expert"),
});

/** `seat` resolves with whether the bot got its seat. Meanwhile `status` says how that is going. */
function useSeating(client: RaceClient) {
  const [coming, setComing] = useState<BotInfo | null>(null);
  const [job, setJob] = useState<Job>(QUEUED);
  async function seat(bot: BotInfo): Promise<boolean> {
    const form = new FormData();
    form.set("bot", bot.name);
    form.set("csrfmiddlewaretoken", client.page.csrf_token);
    let last = QUEUED;
    setJob(last);
    setComing(bot);
    await followJob(client.address("bots/"), form, (report) => {
      last = report;
      setJob(report);
    });
    setComing(null);
    const failure = failureText(last);
    if (failure) toast(failure, "error");
    return !failure;
  }
  const status = coming && (
    <span>
      <Spinner /> {waitText(job) ?? gettext("%(name)s is on the way", { name: coming.name })}
    </span>
  );
  return { seat, status };
}

interface CastProps extends RoomProps {
  choose(bot: BotInfo): () => void;
}

function Cast({ client, choose }: CastProps) {
  const bots = client.state.seats.filter(({ player }) => player.kind === "bot");
  const seated = new Set(bots.map(({ player }) => player.nickname));
  return (
    <div class="bot-cast">
      {Object.entries(levelNames()).map(([level, heading]) => (
        <fieldset key={level}>
          <legend>{heading}</legend>
          {client.page.bots
            .filter((bot) => bot.level === level)
            .map((bot) => (
              <button
                key={bot.name}
                type="button"
                class="button quiet"
                disabled={seated.has(bot.name)}
                onClick={choose(bot)}
              >
                <BotFace name={bot.name} />
                <span>
                  <strong translate={false}>{bot.name}</strong> {bot.line}
                </span>
              </button>
            ))}
        </fieldset>
      ))}
    </div>
  );
}

/** A host's button, which opens the whole cast. */
export function BotButtons({ client, onBusy }: RoomProps & { onBusy?(busy: boolean): void }) {
  const { seat, status } = useSeating(client);
  async function add(bot: BotInfo): Promise<void> {
    onBusy?.(true);
    await seat(bot);
    onBusy?.(false);
  }
  const label = gettext("Add a bot");
  const open = () =>
    openDialog(label, (_, closeThen) => (
      <Cast client={client} choose={(bot) => closeThen(() => add(bot))} />
    ));
  return (
    <Button variant="lobby-bots" aria-disabled={Boolean(status)} onClick={() => status || open()}>
      <span class="bot-huddle">
        {client.page.bots
          .filter((bot) => bot.leads_level)
          .map(({ name }) => (
            <BotFace key={name} name={name} />
          ))}
      </span>
      {status || label}
    </Button>
  );
}

/** One bot of each level, for a player alone in the queue. Choosing one starts the race. */
export function QuickBots({ client }: RoomProps) {
  const { seat, status } = useSeating(client);
  async function race(bot: BotInfo): Promise<void> {
    if (await seat(bot)) client.send({ type: "start" });
  }
  return (
    <fieldset class="quick-bots" disabled={Boolean(status)}>
      <legend>{status || gettext("Nobody yet. Race a bot, just for fun?")}</legend>
      {client.page.bots
        .filter((bot) => bot.leads_level)
        .map((bot) => (
          <button key={bot.name} type="button" class="button" onClick={() => race(bot)}>
            <BotFace name={bot.name} />
            <span translate={false}>{bot.name}</span> <small>{levelNames()[bot.level]}</small>
          </button>
        ))}
    </fieldset>
  );
}
