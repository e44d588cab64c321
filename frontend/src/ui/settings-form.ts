import { element } from "../dom";
import { gettext } from "../i18n";
import { NoConnection, request } from "../net/request";
import type { Preferences } from "../protocol.generated";
import { preferences } from "./preferences";
import { previewLooks } from "./settings-preview";
import { toast } from "./toast";

/** Saves one setting, so that changes made to the others in another tab are kept. */
type Save = (name: keyof Preferences, fields: FormData) => Promise<Preferences>;

async function saveOnServer(name: string, body: FormData): Promise<Preferences> {
  body.set("only", name);
  const response = await request("/settings/", {
    method: "POST",
    headers: { Accept: "application/json" },
    body,
    keepalive: true,
  });
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()) as Preferences;
}

/** Makes these the values that resetting the form brings back. */
export function setDefaults(form: HTMLFormElement, saved: Preferences): void {
  for (const input of form.querySelectorAll("input")) {
    const value = saved[input.name as keyof Preferences];
    input.defaultChecked = value === true || value === input.value;
  }
}

/** Makes the server's settings form save and apply each change as it is made. */
export function saveOnChange(form: HTMLFormElement, save: Save = saveOnServer): void {
  const outcome = form.querySelector("output");
  const report = (text: string) => outcome?.replaceChildren(text);
  const { language } = preferences.get();
  form.querySelector("[type=submit]")?.remove();
  form.addEventListener("submit", (event) => event.preventDefault());
  previewLooks(form);

  function fail(input: Element, fault: unknown): void {
    const text =
      fault instanceof NoConnection
        ? gettext("Not saved: there is no connection.")
        : gettext("Not saved. Reload the page and try again.");
    if (!form.isConnected) toast(text, "error");
    const notice = element("p", { class: "notice error", role: "alert" }, text);
    input.closest(".field")?.append(notice);
    notice.scrollIntoView({ block: "nearest" });
  }

  /** Resets the form to the saved values, once no save is pending. */
  function settle(): void {
    form.reset();
    if (!form.querySelector("[role=alert]")) report(gettext("Saved."));
    if (preferences.get().language !== language) location.reload();
  }

  // Saves run one at a time, so that the last change is the last to be stored.
  let saving = Promise.resolve();
  form.addEventListener("change", ({ target }) => {
    const input = target as HTMLInputElement;
    const body = new FormData(form);
    report("");
    for (const notice of form.querySelectorAll("[role=alert]")) notice.remove();
    const mine = saving.then(async () => {
      try {
        const saved = await save(input.name as keyof Preferences, body);
        setDefaults(form, saved);
        preferences.set(saved);
      } catch (fault) {
        fail(input, fault);
      }
      if (saving === mine) settle();
    });
    saving = mine;
  });
}
