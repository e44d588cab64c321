import type { ComponentChildren } from "preact";
import { gettext } from "../i18n";
import type { ErrorCode } from "../protocol.generated";
import { Button, LinkButton } from "../ui/buttons";
import { errorText } from "../ui/errors";
import type { RoomProps } from "./client";
import { isDeserted, mayJoinNext } from "./next-round-rules";
import type { AnyRoomProps } from "./room-client";
import { hasFixedRounds, type RaceState } from "./state";
import "./joining.css";

/** The server's limit. */
const MAX_NAME_LENGTH = 20;
export const NAME_FORM_ID = "name-form";

type Props = AnyRoomProps & { action: string; variant: string; children: ComponentChildren };

/** A form with a nickname field. An account already has a name, and gets only the button. */
export function NameForm({ client, action, variant, children }: Props) {
  const { csrf_token, nickname, nickname_error: error } = client.page;
  return (
    <form id={NAME_FORM_ID} class="name-form" method="post" action={action}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrf_token} />
      {nickname !== null && (
        <div class="field">
          <label for="nickname">{gettext("Your name")}</label>
          <input
            id="nickname"
            name="nickname"
            defaultValue={client.nickname}
            maxLength={MAX_NAME_LENGTH}
            autocomplete="nickname"
            spellcheck={false}
            enterKeyHint="go"
            aria-invalid={error !== null}
            aria-describedby={error ? "nickname-error" : undefined}
            onInput={(event) => {
              client.nickname = event.currentTarget.value;
            }}
          />
          {error && (
            <p class="errorlist" id="nickname-error" role="alert">
              {error}
            </p>
          )}
        </div>
      )}
      <Button type="submit" variant={variant}>
        {children}
      </Button>
    </form>
  );
}

export function joinRefusal({ race, seats, you }: RaceState): ErrorCode | null {
  if (you.kicked) return "kicked";
  return seats.length >= race.capacity ? "room_full" : null;
}

/** For a visitor to a lobby. */
export function Join({ client }: RoomProps) {
  const { race } = client.state;
  const refusal = joinRefusal(client.state);
  if (refusal) return <p class="notice warning">{errorText(refusal)}</p>;
  return (
    <NameForm client={client} action={client.address("join/")} variant="primary large">
      {hasFixedRounds(race) ? gettext("Join the match") : gettext("Join the race")}
    </NameForm>
  );
}

function NoRoundComing() {
  return (
    <p class="notice warning row spread join-next" role="status">
      {gettext("The racers have left. No round follows unless they come back.")}
      <LinkButton variant="small" href="/races/">
        {gettext("Find another race")}
      </LinkButton>
    </p>
  );
}

/** Lets a visitor who arrives after the start join the next round or rematch. */
export function JoinNext({ client }: RoomProps) {
  if (!mayJoinNext(client.state)) return null;
  if (isDeserted(client.state)) return <NoRoundComing />;
  const planned = hasFixedRounds(client.state.race);
  if (client.state.you.waiting) {
    return (
      <p class="notice success row spread join-next" role="status">
        {planned
          ? gettext("You are in the next round. Stay on this page.")
          : gettext("If there is a rematch, you will be in it. Stay on this page.")}
        <Button variant="quiet small" onClick={() => client.send({ type: "leave" })}>
          {gettext("Just watch")}
        </Button>
      </p>
    );
  }
  return (
    <div class="join-next">
      <NameForm client={client} action={client.matchAddress("join/")} variant="primary">
        {planned ? gettext("Join the next round") : gettext("Join if there is a rematch")}
      </NameForm>
    </div>
  );
}
