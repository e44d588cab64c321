import { gettext } from "../i18n";
import type { BackLink } from "../protocol.generated";
import { LinkButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import type { RoomProps } from "./client";

export function LinkBack({ to }: { to: BackLink | null }) {
  if (!to) return null;
  return (
    <a class="race-club" href={to.path}>
      <Icon name="previous" />
      <bdi>{to.name}</bdi>
    </a>
  );
}

/** A link back to the race's club, shown to its members. */
export function ClubLink({ client }: RoomProps) {
  return <LinkBack to={client.page.club} />;
}

export function OutOfClub() {
  return (
    <div class="empty" role="alert">
      <h1>{gettext("You are no longer in this club")}</h1>
      <p>{gettext("You left it or were removed, or the club was deleted.")}</p>
      <LinkButton variant="primary" href="/">
        {gettext("Back to the front page")}
      </LinkButton>
    </div>
  );
}
