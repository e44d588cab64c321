/** What holds on every page. */
import { submitOnce } from "./submit-once";
import { keepFromTranslation } from "./verbatim";

submitOnce();
keepFromTranslation();
