import { render } from "preact";
import type { StudyPage } from "../../protocol.generated";
import { element, pageData } from "../../ui/page";
import { Panel } from "./panel";
import { Study } from "./study";
import "./replay-page.css";

const data = pageData<StudyPage>("study-data");
const study = new Study(data, element("replay"), element("play-on") as HTMLFormElement);

function followAddress(): void {
  if (/^#\d+$/.test(location.hash)) study.show(Number(location.hash.slice(1)));
}
followAddress();
window.addEventListener("hashchange", followAddress);

study.open(data.kind);
const panel = element("study");
render(<Panel study={study} dealKnown={"dealKnown" in panel.dataset} />, panel);

// The address leads back to this question and move. Browsers limit how often it may change.
let linking: number | undefined;
study.subscribe(() => {
  clearTimeout(linking);
  const address = `../${study.question}/#${study.step}`;
  linking = window.setTimeout(() => history.replaceState(null, "", address), 300);
});
