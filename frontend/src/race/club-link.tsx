import { gettext } from "../i18n";
import { LinkButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import type { RoomProps } from "./client";

/** A link back to the race's club, shown to its members. */
export function ClubLink({ client }: RoomProps) {
  const { club } = client.page;
  if (!club) return null;
  return (
    <a class="race-club" href={club.path}>
      <Icon name="previous" />
      <bdi>{club.name}</bdi>
    </a>
  );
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
