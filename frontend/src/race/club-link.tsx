import { Icon } from "../ui/icon";
import type { RoomProps } from "./client";

/** The way back, for a member of the club that the race belongs to. */
export function ClubLink({ client }: RoomProps) {
  const { club } = client.arrival;
  if (!club) return null;
  return (
    <a class="race-club" href={club.path}>
      <Icon name="previous" />
      <bdi>{club.name}</bdi>
    </a>
  );
}
