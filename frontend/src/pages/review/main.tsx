import { render } from "preact";
import { element, pageData } from "../../ui/page";
import { Panel } from "./panel";
import { Study, type StudyData } from "./study";
import "../replay/replay-page.css";
import "./review.css";

const form = element("play-on") as HTMLFormElement;
const study = new Study(pageData<StudyData>("study-data"), element("replay"), form);
render(<Panel study={study} />, element("study"));
