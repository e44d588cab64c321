import { render } from "preact";
import type { StudyPage } from "../../protocol.generated";
import { byId, pageData } from "../../ui/page";
import { followAddress } from "./address";
import { Panel } from "./panel";
import { mountStage } from "./stage";
import { Study } from "./study";
import "./replay-page.css";

const study = new Study(pageData<StudyPage>("study-data"));
mountStage(byId("replay"), study);
followAddress(study);
render(<Panel study={study} />, byId("study"));
// The last event that a page is sure to get before it goes.
document.addEventListener("visibilitychange", () => document.hidden && study.variations.save());
