import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { withStorage } from "../storage";
import { toast } from "../ui/toast";
import type { RaceClient } from "./client";
import { useHasPassed } from "./clock";
import { expectedRacers, haveArrived, isLeftBehind } from "./next-round-rules";
import { hasFixedRounds } from "./state";

/** Stores the match's code from the host's click on "Next round" until that round's lobby opens. */
const AUTO_START_KEY = "spider:go";
const EXPECTED_KEY = "spider:company";
const MAX_WAIT_MS = 10_000;

export function followMatch(client: RaceClient): void {
  if (new URLSearchParams(location.search).has("stay")) return;
  let wasWaiting = client.state.you.waiting;
  const stop = client.subscribe(() => {
    const { race, you } = client.state;
    if (wasWaiting && race.final) toast(gettext("The host has ended the match: no round follows."));
    wasWaiting = you.waiting && !race.final;
    if (!isLeftBehind(client.firstRace, client.state)) return;
    stop();
    location.replace(client.matchAddress());
  });
}

/** Reloads for a guest who lost their seat to an account. The server finds another quick race. */
export function followQueue(client: RaceClient): void {
  const stop = client.subscribe(() => {
    if (!client.state.you.requeue) return;
    stop();
    location.replace(client.address());
  });
}

export function askForNextRound(client: RaceClient): void {
  withStorage((storage) => {
    storage.setItem(AUTO_START_KEY, client.state.race.match?.code ?? "");
    storage.setItem(EXPECTED_KEY, JSON.stringify(expectedRacers(client.state)));
  }, "sessionStorage");
  client.send({ type: "rematch", new_match: false });
}

/** The racers to wait for, if the host asked for this round to start. Clears that request. */
function takeStartRequest({ state: { race, you } }: RaceClient): number[] | undefined {
  return withStorage((storage) => {
    const asked = storage.getItem(AUTO_START_KEY) === race.match?.code;
    storage.removeItem(AUTO_START_KEY);
    if (!asked || !you.host || race.rated || !hasFixedRounds(race)) return undefined;
    return JSON.parse(storage.getItem(EXPECTED_KEY) ?? "[]") as number[];
  }, "sessionStorage");
}

/** Starts the round once everyone has arrived. Until then, returns a function that cancels this. */
export function useAutoStart(client: RaceClient): (() => void) | null {
  const [expected, setExpected] = useState(() => takeStartRequest(client));
  const [latest] = useState(() => client.now() + MAX_WAIT_MS);
  const late = useHasPassed(client, latest);
  const { state, connection } = client;
  const due =
    expected &&
    connection === "open" &&
    state.seats.length > 1 &&
    (late || haveArrived(expected, state));
  useEffect(() => {
    if (due && client.send({ type: "start" })) setExpected(undefined);
  }, [due]);
  return expected ? () => setExpected(undefined) : null;
}
