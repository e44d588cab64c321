import { render } from "preact";
import type { StudyPage } from "../../protocol.generated";
import { byId, pageData } from "../../ui/page";
import { Panel } from "./panel";
import { Study } from "./study";
import { hashOf, parseHash } from "./url-hash";
import "./replay-page.css";

const data = pageData<StudyPage>("study-data");
const study = new Study(data, byId("replay"), byId("play-on") as HTMLFormElement);

study.open(data.kind, parseHash(location.hash));
window.addEventListener("hashchange", () => {
  const position = parseHash(location.hash);
  if (position) study.open(study.question, position);
});

const panel = byId("study");
render(<Panel study={study} dealKnown={"dealKnown" in panel.dataset} />, panel);

// Keeps the URL on the open question and position. Throttled, since browsers limit URL changes.
const RELINK_MS = 350;
const opened = location.pathname;
let relinking = false;
study.subscribe(() => {
  if (relinking) return;
  relinking = true;
  window.setTimeout(() => {
    relinking = false;
    const path = study.question === data.kind ? opened : `../${study.question}/`;
    history.replaceState(null, "", path + hashOf(study.position));
  }, RELINK_MS);
});
