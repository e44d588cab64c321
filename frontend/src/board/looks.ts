import { updateAttribute } from "./dom";
import type { Looks } from "./types";

/** Covers an element in the chosen felt, and colours the cards inside it, through `looks.css`. */
export function applyLooks(felt: HTMLElement, looks: Looks): void {
  updateAttribute(felt, "data-felt", looks.felt);
  updateAttribute(felt, "data-back", looks.back);
  felt.classList.toggle("is-dimming", looks.dimming);
  felt.classList.toggle("is-four-colour", looks.four_colour);
}
