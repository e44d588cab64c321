/** What holds on every page. */
import { keepFromTranslation } from "./verbatim";

keepFromTranslation();
