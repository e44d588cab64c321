/** Takes the browser from one round of a match to the next. */
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { withStorage } from "../storage";
import { toast } from "../ui/toast";
import type { RaceClient } from "./client";
import { useHasPassed } from "./clock";
import { companyOf, hasGathered, isLeftBehind } from "./following";
import { hasSetRounds } from "./state";

/** Holds the match's code, from the host's "Next round" until that round's lobby. */
const GO_KEY = "spider:go";
const COMPANY_KEY = "spider:company";
const LONGEST_GATHERING_MS = 10_000;

export function followMatch(client: RaceClient): void {
  if (new URLSearchParams(location.search).has("stay")) return;
  let wasWaiting = client.state.you.waiting;
  const stop = client.subscribe(() => {
    const { race, you } = client.state;
    if (wasWaiting && race.final) toast(gettext("The host has ended the match: no round follows."));
    wasWaiting = you.waiting && !race.final;
    if (!isLeftBehind(client.arrival.room.race, client.state)) return;
    stop();
    location.replace(client.matchAddress());
  });
}

/** A guest who has given way to accounts is sent to another quick race by this page's address. */
export function followQueue(client: RaceClient): void {
  const stop = client.subscribe(() => {
    if (!client.state.you.requeue) return;
    stop();
    location.replace(client.address());
  });
}

export function askForNextRound(client: RaceClient): void {
  withStorage((storage) => {
    storage.setItem(GO_KEY, client.state.race.match?.code ?? "");
    storage.setItem(COMPANY_KEY, JSON.stringify(companyOf(client.state)));
  }, "sessionStorage");
  client.send({ type: "rematch", new_match: false });
}

/** Whom to wait for, if the host asked for this round to start. Answers only once. */
function takeOrder({ state: { race, you } }: RaceClient): number[] | undefined {
  return withStorage((storage) => {
    const asked = storage.getItem(GO_KEY) === race.match?.code;
    storage.removeItem(GO_KEY);
    if (!asked || !you.host || race.rated || !hasSetRounds(race)) return undefined;
    return JSON.parse(storage.getItem(COMPANY_KEY) ?? "[]") as number[];
  }, "sessionStorage");
}

/** Makes a round take one tap. While the start is pending, returns the way to call it off. */
export function useOwnStart(client: RaceClient): (() => void) | null {
  const [company, setCompany] = useState(() => takeOrder(client));
  const [latest] = useState(() => client.now() + LONGEST_GATHERING_MS);
  const late = useHasPassed(client, latest);
  const { state, link } = client;
  const due =
    company && link === "open" && state.seats.length > 1 && (late || hasGathered(company, state));
  useEffect(() => {
    if (due && client.send({ type: "start" })) setCompany(undefined);
  }, [due]);
  return company ? () => setCompany(undefined) : null;
}
