import { byId } from "../../ui/page";
import { saveOnChange } from "../../ui/settings-form";

saveOnChange(byId("settings") as HTMLFormElement);
