/** What holds on every page. */
import { greetServiceWorker } from "../../offline/greeting";
import { ignoreStraySecondClicks } from "./double-click";
import { closeMenusWhenLeft } from "./menus";
import { warnOfWrongOrigin } from "./proxy-notice";
import { submitOnce } from "./submit-once";
import { keepFromTranslation } from "./verbatim";

submitOnce();
ignoreStraySecondClicks();
keepFromTranslation();
warnOfWrongOrigin();
closeMenusWhenLeft();
greetServiceWorker();
