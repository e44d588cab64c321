/** Stores changes to the settings in the browser until they can be uploaded. */
import { gettext } from "../../i18n";
import type { Player } from "../../offline/database";
import { changePlayer, settingsOf } from "../../offline/player";
import type { Preferences } from "../../protocol.generated";
import { openDialog } from "../../ui/dialog";
import { Template } from "../../ui/fragment";
import { pageData } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import { saveOnChange, setDefaults } from "../../ui/settings-form";
import { server } from "./server-status";

export function applySettings(player: Player): Preferences {
  preferences.set({ ...pageData<Preferences>("preferences"), ...settingsOf(player) });
  return preferences.get();
}

export async function changeSettings(changes: Partial<Preferences>): Promise<Preferences> {
  const player = await changePlayer(({ changed }) => ({ changed: { ...changed, ...changes } }));
  void server.send();
  return applySettings(player);
}

function saveOffline(name: keyof Preferences, fields: FormData): Promise<Preferences> {
  const values = fields.getAll(name);
  const isBox = typeof preferences.get()[name] === "boolean";
  return changeSettings({ [name]: isBox ? values.includes("on") : values[0] });
}

export function openSettings(): void {
  function prepare(copy: HTMLElement): void {
    const form = copy.querySelector("form") as HTMLFormElement;
    setDefaults(form, preferences.get());
    saveOnChange(form, saveOffline);
  }
  openDialog(gettext("Settings"), () => <Template id="settings-form" prepare={prepare} />);
}
