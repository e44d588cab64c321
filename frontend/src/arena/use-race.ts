import { useEffect, useState } from "preact/hooks";
import { RaceClient } from "../race/client";
import { useRerender } from "../ui/hooks";
import { subscribeAfterPaint } from "../ui/subscription";
import type { ArenaClient } from "./client";

/** One of the arena's duels, once its room has arrived. The component follows its changes. */
export function useRace(arena: ArenaClient, code: string | null): RaceClient | null {
  const [race, setRace] = useState<RaceClient | null>(null);
  const rerender = useRerender();
  useEffect(() => {
    if (!code) return setRace(null);
    const page = {
      ...arena.page,
      invitation: arena.address(),
      host_name: "",
      bots: [],
      ghost_on_offer: false,
      next_races: null,
      club: null,
      arena: null,
    };
    const client = new RaceClient(page, code, arena.socketBelow);
    const unsubscribe = subscribeAfterPaint(client, rerender);
    setRace(client);
    return () => {
      unsubscribe();
      client.close();
    };
  }, [code]);
  return race?.loaded && race.state.race.code === code ? race : null;
}
