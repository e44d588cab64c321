/** The rules, and what is seldom needed. */

import { gettext } from "../i18n";
import { PostButton } from "../race/post-button";
import { Button, LinkButton } from "../ui/buttons";
import { confirmDialog } from "../ui/dialog";
import type { ArenaClient, ArenaProps } from "./client";
import { rulesTexts } from "./text";

async function callOff(client: ArenaClient): Promise<void> {
  const { phase, repeat } = client.arena;
  const now =
    phase === "running"
      ? gettext("It ends now. In each duel, whoever is ahead wins.")
      : gettext("Its page will say that it was called off.");
  const sure = await confirmDialog({
    title: gettext("Call off this arena?"),
    text: repeat ? `${now} ${gettext("It will no longer repeat.")}` : now,
    action: gettext("Call off the arena"),
    danger: true,
  });
  if (sure) client.send({ type: "close" });
}

export function Rules() {
  return (
    <section class="panel small arena-rules">
      <h2>{gettext("How it works")}</h2>
      {rulesTexts().map((text) => (
        <p key={text}>{text}</p>
      ))}
      <a href="/rules/" target="_blank" rel="noopener">
        {gettext("New to Spider? Read the rules")}
      </a>
    </section>
  );
}

export function More({ client }: ArenaProps) {
  const { standing, organiser, paused } = client.you;
  const open = client.arena.phase !== "finished";
  return (
    <details class="more">
      <summary>{gettext("More")}</summary>
      <div class="row">
        <LinkButton variant="small" href={client.address("tv/")} target="_blank">
          {gettext("Big screen")}
        </LinkButton>
        {open && standing && !(paused && standing.duels) && (
          <Button variant="small" onClick={() => client.send({ type: "leave" })}>
            {gettext("Leave the arena")}
          </Button>
        )}
        {!organiser && (
          <PostButton client={client} action={client.address("report/")} variant="small">
            {gettext("Report the arena’s name")}
          </PostButton>
        )}
        {open && organiser && (
          <Button variant="small danger" onClick={() => callOff(client)}>
            {gettext("Call off the arena")}
          </Button>
        )}
      </div>
    </details>
  );
}
