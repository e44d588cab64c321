import { layoutFor } from "../board/layout";
import { applyLooks } from "../board/looks";
import { drawPile } from "../board/pile";
import type { Looks } from "../board/types";
import { element } from "../dom";
import "./settings.css";

/** Backs, every suit, a court card, and a card that cannot move. */
const PILES = ["XX XX XX |", "XX | KS", "9D 4C", "8H 7H", "XX | TC"];

function looksIn(form: HTMLFormElement): Looks {
  const fields = new FormData(form);
  const ticked = (name: string) => fields.getAll(name).includes("on");
  return {
    felt: fields.get("felt") as Looks["felt"],
    back: fields.get("back") as Looks["back"],
    large_print: ticked("large_print"),
    dimming: ticked("dimming"),
    four_colour: ticked("four_colour"),
  };
}

/** Previews the form's felt and cards as they are chosen, before they are saved. */
export function previewLooks(form: HTMLFormElement): void {
  const preview = form.querySelector<HTMLElement>(".settings-preview");
  function draw(): void {
    if (!preview) return;
    const looks = looksIn(form);
    // The faces that a table in this window would have.
    const size = { width: innerWidth, height: innerHeight, controlsHeight: 0 };
    const metrics = layoutFor({ ...size, largePrint: looks.large_print });
    applyLooks(preview, looks);
    preview.replaceChildren(...PILES.map((text) => drawPile(element("div"), text, metrics)));
    preview.hidden = false;
  }
  draw();
  form.addEventListener("change", draw);
  // The reset event fires before the fields are reset.
  form.addEventListener("reset", () => queueMicrotask(draw));
}
