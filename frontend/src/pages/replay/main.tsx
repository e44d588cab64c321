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

const { evaluation, variations } = study;
// A phone may close a hidden page with no further event.
document.addEventListener("visibilitychange", () => document.hidden && variations.save());
window.addEventListener("pagehide", () => variations.saveAtOnce());
window.addEventListener("beforeunload", (event) => variations.failure && event.preventDefault());
window.addEventListener("online", () => variations.save());
// A player has one search at a time, so another tab may have stopped this one's.
for (const event of ["focus", "online"]) window.addEventListener(event, () => evaluation.resume());
