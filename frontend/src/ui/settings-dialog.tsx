import { useEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { openDialog } from "./dialog";
import { saveOnChange } from "./settings-form";

async function fetchForm(): Promise<HTMLFormElement> {
  const page = await (await fetch("/settings/")).text();
  const form = new DOMParser().parseFromString(page, "text/html").getElementById("settings");
  if (!(form instanceof HTMLFormElement)) throw new Error("The page has no settings form.");
  return form;
}

function Settings() {
  const holder = useRef<HTMLDivElement>(null);
  const [phase, setPhase] = useState<"loading" | "ready" | "failed">("loading");
  useEffect(() => {
    const show = (form: HTMLFormElement) => {
      holder.current?.append(form);
      saveOnChange(form);
      setPhase("ready");
    };
    fetchForm().then(show, () => setPhase("failed"));
  }, []);
  return (
    <>
      <div ref={holder} />
      {phase === "loading" && <span class="spinner" role="img" aria-label={gettext("Loading…")} />}
      {phase === "failed" && (
        <p class="notice error" role="alert">
          {gettext("The server cannot be reached. Try again in a moment.")}
        </p>
      )}
    </>
  );
}

/** The form of /settings/, without leaving the table. */
export function openSettings(): void {
  openDialog(gettext("Settings"), () => <Settings />);
}
