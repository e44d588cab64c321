/** Markup that Django rendered, shown inside a component. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { Button } from "./buttons";
import { element } from "./page";

/** A copy of one of the page's `<template>` elements. `prepare` sees it before it is shown. */
export function Template({ id, prepare }: { id: string; prepare?(copy: HTMLElement): void }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    holder.current.replaceChildren((element(id) as HTMLTemplateElement).content.cloneNode(true));
    prepare?.(holder.current);
  }, [id]);
  return <div ref={holder} />;
}

async function fetchElement(url: string, id: string): Promise<HTMLElement> {
  const page = await (await fetch(url)).text();
  const found = new DOMParser().parseFromString(page, "text/html").getElementById(id);
  if (!found) throw new Error(`${url} has no #${id}.`);
  return found;
}

interface FetchedProps {
  url: string;
  id: string;
  onShown?(shown: HTMLElement): void;
}

/** The element of this id in another page of the site. */
export function Fetched({ url, id, onShown }: FetchedProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [phase, setPhase] = useState<"loading" | "shown" | "failed">("loading");
  function load(): void {
    const show = (fetched: HTMLElement) => {
      holder.current?.replaceChildren(fetched);
      setPhase("shown");
      onShown?.(fetched);
    };
    setPhase("loading");
    fetchElement(url, id).then(show, () => setPhase("failed"));
  }
  useEffect(load, [url, id]);
  return (
    <>
      <div ref={holder} />
      {phase === "loading" && (
        <div class="empty">
          <span class="spinner" role="img" aria-label={gettext("Loading…")} />
        </div>
      )}
      {phase === "failed" && (
        <div class="empty" role="alert">
          <p>{gettext("The server cannot be reached.")}</p>
          <Button onClick={load}>{gettext("Try again")}</Button>
        </div>
      )}
    </>
  );
}
