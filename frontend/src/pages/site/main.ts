/** The script that runs on every page. */
import { greetServiceWorker } from "../../offline/greeting";
import { keepAboveDialogs } from "../../ui/above-dialogs";
import { byId } from "../../ui/page";
import { ignoreStraySecondClicks } from "./double-click";
import { closeMenusWhenLeft } from "./menus";
import { warnOfWrongOrigin } from "./proxy-notice";
import { submitOnce } from "./submit-once";
import { keepFromTranslation } from "./verbatim";

submitOnce();
keepAboveDialogs(byId("toasts"));
ignoreStraySecondClicks();
keepFromTranslation();
warnOfWrongOrigin();
closeMenusWhenLeft();
greetServiceWorker();
