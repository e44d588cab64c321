import { gettext } from "../i18n";
import { type Preferences, preferences } from "./preferences";

/** Makes the server's settings form save and apply each change as it is made. */
export function saveOnChange(form: HTMLFormElement): void {
  const outcome = form.querySelector("output");
  const report = (text: string) => outcome?.replaceChildren(text);
  form.querySelector("[type=submit]")?.remove();

  async function save(): Promise<void> {
    const headers = { Accept: "application/json" };
    const body = new FormData(form);
    const response = await fetch(form.action, { method: "POST", headers, body, keepalive: true });
    if (!response.ok) throw new Error(response.statusText);
    const saved = (await response.json()) as Preferences;
    if (saved.language !== preferences.get().language) location.reload();
    preferences.set(saved);
    report(gettext("Saved."));
  }

  // One at a time, so that the last change is also the last to be stored.
  let saving = Promise.resolve();
  form.addEventListener("change", () => {
    report("");
    saving = saving.then(save).catch(() => report(gettext("Not saved: check your connection.")));
  });
}
