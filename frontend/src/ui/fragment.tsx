/** Markup that Django rendered, shown inside a component. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { NoConnection, request } from "../net/request";
import { Button } from "./buttons";
import { errorText, noConnectionText } from "./errors";
import { byId } from "./page";
import { Loading } from "./spinner";

/** A copy of one of the page's `<template>` elements. `prepare` sees it before it is shown. */
export function Template({ id, prepare }: { id: string; prepare?(copy: HTMLElement): void }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    holder.current.replaceChildren((byId(id) as HTMLTemplateElement).content.cloneNode(true));
    prepare?.(holder.current);
  }, [id]);
  return <div ref={holder} />;
}

const fetchPage = async (url: string) => (await request(url)).text();
const fetchedAhead = new Map<string, Promise<string | null>>();

/** Starts the request of the next `Fetched` with this URL, so that it need not wait. */
export function fetchAhead(url: string): void {
  fetchedAhead.set(
    url,
    fetchPage(url).catch(() => null),
  );
}

async function fetchElement(url: string, id: string): Promise<HTMLElement> {
  const ahead = fetchedAhead.get(url);
  fetchedAhead.delete(url);
  const page = (await ahead) ?? (await fetchPage(url));
  const found = new DOMParser().parseFromString(page, "text/html").getElementById(id);
  if (!found) throw new Error(`${url} has no #${id}.`);
  return found;
}

interface FetchedProps {
  url: string;
  id: string;
  onShown?(shown: HTMLElement): void;
}

/** Fetches another page of the site, and shows its element with this id. */
export function Fetched({ url, id, onShown }: FetchedProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [phase, setPhase] = useState<"loading" | "shown" | "failed" | "unreachable">("loading");
  function load(): void {
    const show = (fetched: HTMLElement) => {
      holder.current?.replaceChildren(fetched);
      setPhase("shown");
      onShown?.(fetched);
    };
    setPhase("loading");
    const fail = (fault: unknown) =>
      setPhase(fault instanceof NoConnection ? "unreachable" : "failed");
    fetchElement(url, id).then(show, fail);
  }
  useEffect(load, [url, id]);
  return (
    <>
      <div ref={holder} />
      {phase === "loading" && <Loading />}
      {(phase === "failed" || phase === "unreachable") && (
        <div class="empty" role="alert">
          <p>{phase === "failed" ? errorText("unavailable") : noConnectionText()}</p>
          <Button onClick={load}>{gettext("Try again")}</Button>
        </div>
      )}
    </>
  );
}
