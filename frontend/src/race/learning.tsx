/** The lesson in a room. The others see who is taking it. */

import { useEffect, useRef } from "preact/hooks";
import { gettext } from "../i18n";
import { LESSON_HASH, LessonOffer, useLesson } from "../lesson/offer";
import type { RaceClient, RoomProps } from "./client";
import { joinRefusal, NAME_FORM_ID } from "./joining";
import { yourSeat } from "./state";

export function useLessonInRoom(client: RaceClient): ReturnType<typeof useLesson> {
  const [learning, setLearning] = useLesson();
  const told = useRef(false);
  const seat = yourSeat(client.state);
  const connected = client.connection === "open" && seat?.present;
  // Not on each change of `seat.learning`, or two tabs would correct each other for ever.
  useEffect(() => {
    if (connected && (learning || told.current || seat.learning))
      client.send({ type: "learning", learning });
    told.current = learning;
  }, [learning, connected]);
  return [learning, setLearning];
}

/** A visitor to a live race joins it first, so that it does not start without them. */
export function RoomLessonOffer({ client, onAccept }: RoomProps & { onAccept(): void }) {
  const { race, you } = client.state;
  const joins = race.shared_start && you.seat === null && !you.host && !joinRefusal(client.state);
  if (!joins) return <LessonOffer onClick={onAccept} />;
  return (
    <LessonOffer
      type="submit"
      form={NAME_FORM_ID}
      formAction={client.address(`join/${LESSON_HASH}`)}
    >
      {gettext("Join, and learn in one minute")}
    </LessonOffer>
  );
}
