/** Setting up a position: the table follows the form, and buttons write the cards. */
import { COLUMNS } from "../../board/cards";
import type { BoardView, Viewer } from "../../board/types";
import { createViewer } from "../../board/viewer";
import { ask } from "../../ui/job";
import { byId } from "../../ui/page";
import { preferences } from "../../ui/preferences";
import "./set-up.css";

const REDRAW_MS = 200;
const form = byId("set-up") as HTMLFormElement;
const felt = byId("draft");
const fields = [...form.querySelectorAll<HTMLInputElement>("input[type=text]")];
let viewer: Viewer | undefined;
let timer: number | undefined;
let asked = 0;
/** The field that the buttons write in: a column's, or after those, the completed runs'. */
let chosen = 0;

/** The server reads the cards, so that the table shows just what it will analyse. */
async function redraw(): Promise<void> {
  const number = ++asked;
  const query = new URLSearchParams([...new FormData(form)] as string[][]);
  const view = await ask<BoardView>(`${felt.dataset.address}?${query}`);
  if (number !== asked || "unreachable" in view) return;
  viewer?.destroy();
  const marks = { cards: [], columns: chosen < COLUMNS ? [chosen] : [] };
  viewer = createViewer(felt, { settings: preferences.get(), marks });
  viewer.setView(view, "none");
}

function redrawSoon(): void {
  clearTimeout(timer);
  timer = window.setTimeout(redraw, REDRAW_MS);
}

function choose(index: number): void {
  chosen = index % fields.length;
  for (const field of fields) field.classList.toggle("is-chosen", field === fields[chosen]);
  redrawSoon();
}

/** The buttons do not focus the field, which would bring up a phone's keyboard. */
function press({ value, dataset }: HTMLButtonElement): void {
  const field = fields[chosen];
  if (!field || "next" in dataset) {
    choose(chosen + 1);
    return;
  }
  const isSuit = value.endsWith(" ");
  const before = isSuit ? field.value : field.value.replace(/\S$/, "$& ");
  field.value = value ? before + value : field.value.replace(/\S+\s*$/, "");
  redrawSoon();
}

for (const [index, field] of fields.entries()) field.addEventListener("focus", () => choose(index));
for (const key of byId("keys").querySelectorAll("button")) {
  key.addEventListener("click", () => press(key));
}
form.addEventListener("input", redrawSoon);
choose(0);
