import { render } from "preact";
import type { StudyPage } from "../../protocol.generated";
import { element, pageData } from "../../ui/page";
import { Panel } from "./panel";
import { Study } from "./study";
import "../replay/replay-page.css";
import "./review.css";

const form = element("play-on") as HTMLFormElement;
const study = new Study(pageData<StudyPage>("study-data"), element("replay"), form);
render(<Panel study={study} />, element("study"));
