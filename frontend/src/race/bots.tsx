import type { RaceClient } from "./client";

export function BotButtons(_: { client: RaceClient; start?: boolean }) {
  return null;
}
