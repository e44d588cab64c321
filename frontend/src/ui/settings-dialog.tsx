import { gettext } from "../i18n";
import { openDialog } from "./dialog";
import { Fetched } from "./fragment";
import { saveOnChange } from "./settings-form";

/** The form of /settings/, without leaving the table. */
export function openSettings(): void {
  openDialog(gettext("Settings"), () => (
    <Fetched
      url="/settings/"
      id="settings"
      onShown={(form) => saveOnChange(form as HTMLFormElement)}
    />
  ));
}
