/** Asking for bots. A worker plays their games, so a seat takes a moment to fill. */
import { useEffect, useState } from "preact/hooks";
import { gettext, pgettext } from "../i18n";
import { followJob } from "../pages/review/job";
import type { ErrorCode } from "../protocol.generated";
import { errorText } from "../ui/errors";
import { toast } from "../ui/toast";
import type { RaceClient } from "./client";
import type { RaceState } from "./state";

const CARRIED = "#bots=";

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

/** A fragment for the rematch's address, by which its host asks for the same bots again. */
export function sameBots({ seats }: RaceState): string {
  const levels = seats
    .filter(({ player }) => player.kind === "bot")
    .map(({ player }) => player.name);
  return levels.length ? CARRIED + levels.join() : "";
}

/** With `start`, the race begins as soon as the bot has its seat. */
export function BotButtons({ client, start }: { client: RaceClient; start?: boolean }) {
  const [busy, setBusy] = useState(false);
  const levels = {
    easy: pgettext("bot", "Easy"),
    medium: pgettext("bot", "Medium"),
    hard: pgettext("bot", "Hard"),
  };
  async function add(wanted: string[]): Promise<void> {
    setBusy(true);
    let error: ErrorCode | null = null;
    for (const level of wanted) error ??= await seatBot(client, level);
    setBusy(false);
    if (error) toast(errorText(error), "error");
    else if (start) client.send({ type: "start" });
  }
  useEffect(() => {
    if (start || !location.hash.startsWith(CARRIED)) return;
    const carried = location.hash.slice(CARRIED.length).split(",");
    history.replaceState(null, "", location.pathname);
    if (!sameBots(client.state)) void add(carried.filter((level) => level in levels));
  }, []);
  return (
    <fieldset class="row lobby-bots" disabled={busy}>
      <legend>{start ? gettext("Race a bot") : gettext("Add a bot")}</legend>
      {busy && <span class="spinner" role="img" aria-label={gettext("Loading…")} />}
      {Object.entries(levels).map(([level, label]) => (
        <button key={level} type="button" class="button small" onClick={() => add([level])}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
