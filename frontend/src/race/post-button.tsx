import type { ComponentChildren } from "preact";
import { Button } from "../ui/buttons";
import type { AnyRoom } from "./room-client";

interface Props {
  client: AnyRoom;
  action: string;
  fields?: Record<string, string | number>;
  variant?: string;
  children: ComponentChildren;
}

/** A form button, for what a socket cannot do: start a session, or go to another page. */
export function PostButton({ client, action, fields = {}, variant = "", children }: Props) {
  const all = { csrfmiddlewaretoken: client.page.csrf_token, ...fields };
  return (
    <form class="race-post" method="post" action={action}>
      {Object.entries(all).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <Button type="submit" variant={variant}>
        {children}
      </Button>
    </form>
  );
}
