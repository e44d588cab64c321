import { element } from "../../ui/page";
import { saveOnChange } from "../../ui/settings-form";

saveOnChange(element("settings") as HTMLFormElement);
