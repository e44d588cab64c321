/** A first visitor's front page, and /watch/: live lists, and a showcase loaded once in view. */
import { keepListsFresh } from "../../lists/refresh";
import { rememberZone } from "../../ui/local-date";
import { byId } from "../../ui/page";
import type { Showcase } from "./showcase";
import "../../lists/lists.css";
import "./front.css";

let showcase: Promise<Showcase> | undefined;
let inSight = false;

async function update(): Promise<void> {
  const seen = inSight && !document.hidden;
  if (seen) showcase ??= import("./showcase").then(({ Showcase }) => new Showcase());
  // If the showcase's code fails to load, the page works without it.
  await showcase?.then(
    (table) => table.follow(seen),
    () => {},
  );
}

new IntersectionObserver((entries) => {
  inSight = entries.at(-1)?.isIntersecting ?? false;
  update();
}).observe(byId("showcase-table"));
document.addEventListener("visibilitychange", update);
keepListsFresh(update);
rememberZone();
