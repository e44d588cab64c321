/** The script that runs on every page. */
import { connectServiceWorker } from "../../offline/worker-client";
import { keepAboveDialogs } from "../../ui/above-dialogs";
import { byId } from "../../ui/page";
import { ignoreStraySecondClicks } from "./double-click";
import { closeMenusWhenLeft } from "./menus";
import { warnOfWrongOrigin } from "./proxy-notice";
import { submitOnce } from "./submit-once";
import { markUntranslatable } from "./untranslatable";

submitOnce();
keepAboveDialogs(byId("toasts"));
ignoreStraySecondClicks();
markUntranslatable();
warnOfWrongOrigin();
closeMenusWhenLeft();
connectServiceWorker();
